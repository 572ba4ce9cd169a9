//! The fields of a request that are the library's keywords.

use std::collections::BTreeMap;

use knightsat::keywords::{Settings, Task};
use serde::Deserialize;
use serde_json::Value;

use crate::failure::Result;

/// Keywords in JavaScript's spelling, such as `holeMark`.
#[derive(Default, Deserialize)]
pub struct Keywords(BTreeMap<String, Value>);

impl Keywords {
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    pub fn settings(self, task: Option<Task>, megabytes: u32) -> Result<Settings> {
        let spell = |(name, value): (String, Value)| {
            let hyphenate = |c: char| c.is_uppercase().then_some('-').into_iter().chain(c.to_lowercase());
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            (name.chars().flat_map(hyphenate).collect::<String>(), knightsat::keywords::Value::Text(text))
        };
        Ok(Settings::new(task, self.with("memoryLimit", format!("{megabytes}M")).0.into_iter().map(spell))?)
    }
}
