//! From JSON Schema to `msgspec` classes, unions of them, and `Literal`s.

use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde_json::{Map, Value, json};

use super::source::{self, INDENT, docstring};

/// The names of other definitions.
type Uses = BTreeSet<String>;

/// A class, a `Literal`, or a union together with its classes.
pub struct Definition {
    pub name: String,
    pub source: String,
    pub uses: Uses,
    pub is_noun: bool,
}

pub struct Translator<'a> {
    schemas: &'a Map<String, Value>,
    agenda: &'a Value,
    event: &'a Value,
    /// Each comes after those that it uses.
    pub definitions: Vec<Definition>,
}

impl<'a> Translator<'a> {
    pub fn new(schemas: &'a Map<String, Value>, agenda: &'a Value, event: &'a Value) -> Self {
        Self { schemas, agenda, event, definitions: Vec::new() }
    }

    /// Defines the type that `schema` refers to, with all of its parts, and gives its name.
    pub fn define(&mut self, schema: &Value) -> String {
        self.annotation(schema, &mut Uses::new())
    }

    pub fn constants(&self, view: &Value) -> String {
        let (_, view) = self.target(view).expect("a view is a struct");
        items(&view["constants"]).map(text).collect()
    }

    /// The name and the schema of the type that `schema` refers to, if it is a reference.
    fn target(&self, schema: &Value) -> Option<(&'a str, &'a Value)> {
        let name = schema["$ref"].as_str()?.strip_prefix("#/$defs/")?;
        self.schemas.get_key_value(name).map(|(name, schema)| (name.as_str(), schema))
    }

    fn annotation(&mut self, schema: &Value, uses: &mut Uses) -> String {
        if let Some((name, target)) = self.target(schema) {
            return self.named(name, target, uses);
        }
        let mut choices: Vec<_> = items(&schema["anyOf"]).cloned().collect();
        for kind in items(&schema["type"]) {
            choices.push(schema.clone());
            choices.last_mut().unwrap()["type"] = kind.clone();
        }
        if !choices.is_empty() {
            let choices = choices.iter().map(|choice| self.annotation(choice, uses));
            return choices.collect::<Vec<_>>().join(" | ");
        }
        match schema["type"].as_str() {
            Some("null") => "None".to_owned(),
            Some("boolean") => "bool".to_owned(),
            Some("integer") => "int".to_owned(),
            Some("string") => "str".to_owned(),
            Some("array") => self.tuple(schema, uses),
            Some("object") => self.map(schema, uses),
            _ => panic!("there is no Python type for {schema}"),
        }
    }

    fn named(&mut self, name: &str, schema: &Value, uses: &mut Uses) -> String {
        let is = |root| self.target(root).is_some_and(|(root, _)| root == name);
        let (is_agenda, is_event) = (is(self.agenda), is(self.event));
        let mut own = Uses::new();
        let (name, source) = if is_agenda {
            ("Awaiting", self.class("Awaiting", "AwaitingEvent", "", schema, &mut own))
        } else if is_event {
            own.insert("Awaiting".to_owned());
            ("AnyEvent", self.union("AnyEvent", "Event", schema, &mut own))
        } else if let Some(values) = schema["enum"].as_array() {
            (name, source::literal(name, values) + &description(schema, ""))
        } else if schema["oneOf"].is_array() {
            (name, self.union(name, "Tagged", schema, &mut own))
        } else if schema["properties"].is_object() && schema["additionalProperties"] != false {
            (name, self.class(name, "Part", "", schema, &mut own))
        } else {
            // A wrapper such as `Seat` is whatever it is stored as.
            return self.annotation(schema, uses);
        };
        let is_noun = schema["enum"].is_array() || schema["noun"] == true;
        self.add(Definition { name: name.to_owned(), source, uses: own, is_noun }, uses)
    }

    fn add(&mut self, definition: Definition, uses: &mut Uses) -> String {
        let name = definition.name.clone();
        if self.definitions.iter().all(|known| known.name != name) {
            self.definitions.push(definition);
        }
        uses.insert(name.clone());
        name
    }

    fn tuple(&mut self, schema: &Value, uses: &mut Uses) -> String {
        let parts = match schema["maxItems"].as_u64() {
            _ if schema["prefixItems"].is_array() => {
                items(&schema["prefixItems"]).map(|item| self.annotation(item, uses)).collect()
            }
            Some(length) => vec![self.annotation(&schema["items"], uses); length as usize],
            None => vec![self.annotation(&schema["items"], uses), "...".to_owned()],
        };
        format!("tuple[{}]", parts.join(", "))
    }

    /// The schema of a map lists the possible keys, and so tells which noun they are.
    fn map(&mut self, schema: &Value, uses: &mut Uses) -> String {
        let entries = schema["properties"].as_object().expect("a map's keys are nouns");
        let keys: BTreeSet<_> = entries.keys().map(String::as_str).collect();
        let is_key = |noun: &Value| items(&noun["enum"]).map(text).collect::<BTreeSet<_>>() == keys;
        let found = self.schemas.iter().find(|(_, noun)| is_key(noun));
        let (key, noun) = found.expect("some field holds the noun that a map has for its keys");
        let entry = entries.values().next().expect("a noun has a value");
        if noun["record"].is_string() {
            return self.record(noun, entry, uses);
        }
        format!("dict[{}, {}]", self.named(key, noun, uses), self.annotation(entry, uses))
    }

    /// A map as a class with a field for each key.
    fn record(&mut self, noun: &Value, entry: &Value, uses: &mut Uses) -> String {
        let (name, mut own) = (text(&noun["record"]), Uses::new());
        let field = match entry["type"].as_str() {
            Some("integer") => json!({"type": "integer", "default": 0}),
            _ => json!({"anyOf": [entry, {"type": "null"}], "default": null}),
        };
        let fields = items(&noun["enum"]).map(|key| (text(key).to_owned(), field.clone()));
        let schema = json!({"properties": fields.collect::<Map<_, _>>(), "omit_defaults": true});
        let base = noun["record_base"].as_str();
        own.extend(base.map(str::to_owned));
        let source = self.class(name, base.unwrap_or("Part"), "", &schema, &mut own);
        self.add(Definition { name: name.to_owned(), source, uses: own, is_noun: false }, uses)
    }

    /// An enum with a `type` tag: a class for each variant, and their union.
    fn union(&mut self, name: &str, base: &str, schema: &Value, uses: &mut Uses) -> String {
        let (mut source, mut classes) = (String::new(), Vec::new());
        for variant in items(&schema["oneOf"]) {
            let tag = text(&variant["properties"]["type"]["const"]);
            let class = variant["title"].as_str().map_or(tag.to_upper_camel_case(), str::to_owned);
            let is_usual = class.to_snake_case() == tag;
            let options = if is_usual { String::new() } else { format!(", tag={tag:?}") };
            // A variant that wraps a struct has that struct's fields.
            let mut body = self.target(variant).map_or(variant, |(_, inner)| inner).clone();
            if body["description"].is_null() {
                body["description"] = variant["description"].clone();
            }
            source += &self.class(&class, base, &options, &body, uses);
            source += "\n\n";
            classes.push(class);
        }
        classes.extend((base == "Event").then(|| "Awaiting".to_owned()));
        source + &source::union(name, &classes) + &description(schema, "")
    }

    fn class(
        &mut self,
        name: &str,
        base: &str,
        options: &str,
        schema: &Value,
        uses: &mut Uses,
    ) -> String {
        let inherited = match base {
            "AwaitingEvent" => "actor",
            "Event" | "Tagged" => "type",
            _ => "",
        };
        let properties = schema["properties"].as_object().into_iter().flatten();
        let own = properties.filter(|(field, _)| *field != inherited);
        let fields = own.map(|(field, schema)| self.field(field, schema, uses)).collect();
        let members = textwrap::indent(schema["members"].as_str().unwrap_or_default(), INDENT);
        let mut body = vec![description(schema, INDENT), fields, members];
        body.retain(|block| !block.is_empty());
        let body = if body.is_empty() { format!("{INDENT}pass\n") } else { body.join("\n") };
        let omission = match schema["omit_defaults"].as_bool() {
            Some(true) => ", omit_defaults=True, repr_omit_defaults=True",
            _ => "",
        };
        format!("class {name}({base}, frozen=True{options}{omission}):\n{body}")
    }

    fn field(&mut self, name: &str, schema: &Value, uses: &mut Uses) -> String {
        let default = match schema.get("default") {
            None => String::new(),
            Some(Value::Null) => " = None".to_owned(),
            Some(Value::Number(number)) => format!(" = {number}"),
            Some(Value::Array(list)) if list.is_empty() => " = ()".to_owned(),
            Some(other) => panic!("the default of `{name}` cannot be {other} in Python"),
        };
        let annotation = self.annotation(schema, uses);
        format!("{INDENT}{name}: {annotation}{default}\n{}", description(schema, INDENT))
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("expected a text in the schema, not {value}"))
}

fn description(schema: &Value, indent: &str) -> String {
    schema["description"].as_str().map(|comment| docstring(comment, indent)).unwrap_or_default()
}
