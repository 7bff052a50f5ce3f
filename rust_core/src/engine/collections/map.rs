//! A map from nouns that needs no heap.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::Finite;

/// At most one value for each of the `N` kinds of `K`. It iterates in index order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Map<K, V, const N: usize>([Option<V>; N], PhantomData<K>);

impl<K: Finite, V: Copy, const N: usize> Map<K, V, N> {
    #[inline]
    pub fn new(values: [Option<V>; N]) -> Self {
        const { assert!(K::COUNT == N) };
        Self(values, PhantomData)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.0[key.index()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, V)> + use<K, V, N> {
        K::all().zip(self.0).filter_map(|(key, value)| Some((key, value?)))
    }
}

impl<K: Finite, V: Copy, const N: usize> FromIterator<(K, V)> for Map<K, V, N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new([None; N]);
        entries.into_iter().for_each(|(key, value)| map.0[key.index()] = Some(value));
        map
    }
}

impl<K: Finite + Serialize, V: Copy + Serialize, const N: usize> Serialize for Map<K, V, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, K, V, const N: usize> Deserialize<'de> for Map<K, V, N>
where
    K: Finite + Ord + Deserialize<'de>,
    V: Copy + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(BTreeMap::deserialize(deserializer)?.into_iter().collect())
    }
}
