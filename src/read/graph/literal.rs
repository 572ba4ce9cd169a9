//! Parses JSON, and the lists, tuples, sets and dictionaries that Python prints, which are first respelled as JSON.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::Value;

use super::rows::is_comment;
use crate::runtime::{Budget, Error, Result};

/// A value, with its place in a list that may have doubled.
const BYTES_PER_VALUE: u64 = 96;
/// The first node of a B-tree, which has room for eleven keys.
const BYTES_PER_OBJECT: u64 = 640;

/// The value of the first of these keys that an object has, in any letter case.
pub(super) fn get<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    let entries = object.as_object()?;
    keys.iter()
        .find_map(|key| entries.iter().find(|(other, _)| other.eq_ignore_ascii_case(key)))
        .map(|(_, value)| value)
}

/// The name of a vertex, which may be a tuple.
pub(super) fn name(value: &Value) -> Option<Cow<'_, str>> {
    Some(match value {
        Value::String(text) => text.into(),
        Value::Array(items) => format!("({})", items.iter().map(name).collect::<Option<Vec<_>>>()?.join(", ")).into(),
        // A float from 2^53 on may have lost digits.
        Value::Number(number) if number.is_f64() => {
            number.as_f64().filter(|x| x.abs() < 2f64.powi(53))?.to_string().into()
        }
        Value::Number(_) | Value::Bool(_) => value.to_string().into(),
        Value::Null | Value::Object(_) => return None,
    })
}

/// The text from its first bracket, without comments above, `name =`, or a call such as `EdgeView(`.
fn body(text: &str) -> Option<&str> {
    let mut text = text.trim();
    while is_comment(text) {
        text = text.split_once('\n')?.1.trim_start();
    }
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | ' ');
    if let Some(value) = text.trim_start_matches(is_in_name).strip_prefix('=').filter(|value| !value.contains('=')) {
        text = value.trim_start();
    }
    if let Some(call) = text.trim_start_matches(is_in_name).strip_prefix('(').filter(|_| !text.starts_with('(')) {
        let argument = call.strip_suffix(')')?;
        // A `defaultdict` names its type first.
        text =
            argument.strip_prefix("<class").and_then(|rest| rest.split_once(">, ")).map_or(argument, |(_, rest)| rest);
    }
    text.starts_with(['[', '{', '(']).then_some(text)
}

/// Whether the text is a mapping, or a list of them.
pub(super) fn has_keys(text: &str) -> bool {
    let first_key = body(text).and_then(|body| body.trim_start_matches(['[', ' ', '\t', '\n']).strip_prefix('{'));
    first_key.is_some_and(|rest| rest.chars().find(|c| matches!(c, ':' | '{' | '}')) == Some(':'))
}

/// Whether the text is a mapping, or one list of lists.
pub(super) fn is_nested(text: &str) -> bool {
    let is_list = |body: &str| {
        // A line such as `((0, 0), (0, 1))` is one edge, and more may follow it.
        !body.starts_with("((") && body[1..].trim_start().starts_with(['[', '(', '{'])
    };
    has_keys(text) || body(text).is_some_and(is_list)
}

pub(super) fn parse(text: &str, budget: &Budget) -> Result<Value> {
    let values = text.bytes().filter(|byte| b",:[({".contains(byte)).count();
    let objects = text.matches('{').count();
    budget.afford(
        values as u64 * BYTES_PER_VALUE + objects as u64 * BYTES_PER_OBJECT + 3 * text.len() as u64,
        "reading the graph",
    )?;
    serde_json::from_str(text).or_else(|fault| {
        let respelled = body(text).and_then(as_json).and_then(|json| serde_json::from_str(&json).ok());
        respelled.ok_or_else(|| Error::Input(format!("this is neither JSON nor a Python literal; as JSON: {fault}")))
    })
}

/// Makes a string of each atom and each key, and a list of each tuple and set.
fn as_json(mut rest: &str) -> Option<String> {
    let mut json = String::new();
    // Where each open bracket is in the JSON, and whether it is that of a call such as `np.int64(3)`.
    let (mut open, mut last_closed) = (Vec::<(usize, bool)>::new(), 0);
    let string = |text: &str| serde_json::to_string(text).ok();
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return open.is_empty().then_some(json) };
        let mut length = first.len_utf8();
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            ';' if open.is_empty() => {}
            ',' => json.push(','),
            '[' | '(' | '{' => {
                open.push((json.len(), false));
                json.push('[');
            }
            ']' | ')' | '}' => {
                let (start, is_call) = open.pop()?;
                json.truncate(json.trim_end_matches(',').len().max(start));
                match &json[start..] {
                    "" => json.push_str("[]"),
                    _ if is_call => {}
                    group => json.push(if group.starts_with('{') { '}' } else { ']' }),
                }
                last_closed = start;
            }
            ':' => {
                if json.ends_with(']') {
                    let key: Value = serde_json::from_str(&json.split_off(last_closed)).ok()?;
                    json.push_str(&string(&name(&key)?)?);
                }
                let &(start, _) = open.last().filter(|(_, is_call)| !is_call)?;
                json.replace_range(start..=start, "{");
                json.push(':');
            }
            '\'' | '"' => {
                let mut is_escaped = false;
                length = 2 + rest[1..].find(|c| {
                    let is_end = !is_escaped && c == first;
                    is_escaped = !is_escaped && c == '\\';
                    is_end
                })?;
                let inside = rest[1..length - 1].split("\\\\").map(|part| {
                    part.replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\"").replace("\\x", "\\u00")
                });
                json.push_str(&format!("\"{}\"", inside.format("\\\\")));
            }
            _ => {
                length = rest.find(|c: char| c.is_whitespace() || ",:[](){}#".contains(c)).unwrap_or(rest.len());
                if rest[length..].starts_with('(') {
                    open.push((json.len(), true));
                    length += 1;
                } else {
                    json.push_str(&string(&rest[..length])?);
                }
            }
        }
        rest = &rest[length..];
    }
}
