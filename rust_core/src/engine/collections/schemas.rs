//! For the generated Python types, each collection is the list or the map that it is stored as.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::{Counts, Map, Set, Stack};

macro_rules! stored_as {
    ([$($parameters:tt)*] $collection:ty => $stored:ty) => {
        impl<K: JsonSchema, $($parameters)*> JsonSchema for $collection {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                <$stored>::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                generator.subschema_for::<K>();
                <$stored>::json_schema(generator)
            }
        }
    };
}
stored_as!([W] Set<K, W> => Vec<K>);
stored_as!([const N: usize] Stack<K, N> => Vec<K>);
stored_as!([const N: usize] Counts<K, N> => BTreeMap<K, u8>);
stored_as!([V: JsonSchema, const N: usize] Map<K, V, N> => BTreeMap<K, V>);
