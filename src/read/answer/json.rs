//! Reads the JSON answer of `solve` or `best`, or the lines of `list`. Keys that are not needed are ignored.
//!
//! Each cell becomes a site as it streams by, which takes the problem. So these are serde's visitors
//! and not its derived readers.

use std::{
    cell::Cell as Shared,
    fmt,
    io::{self, BufReader, Read},
};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Answer, PURPOSE, stored::Stored};
use crate::{
    answer::Group,
    problem::{Cell, Layout, Problem, Site, tokens},
    read::decoder::CANNOT_READ_INPUT,
    runtime::{Budget, Error, Result, refuse},
};

/// Whether a text that begins so is a JSON object, and not a list in braces such as `{"a1", "b3"}`.
pub(super) fn begins(text: &[u8]) -> bool {
    let Some(inside) = text.trim_ascii_start().strip_prefix(b"{") else { return false };
    match inside.trim_ascii_start() {
        [b'"', key @ ..] => {
            let after_key = key.split(|&byte| byte == b'"').nth(1).unwrap_or_default();
            !matches!(after_key.trim_ascii_start(), [b',' | b'}', ..])
        }
        rest => matches!(rest, [] | [b'}', ..]),
    }
}

pub(super) fn read(
    problem: &Problem,
    text: impl Read,
    budget: &Budget,
    take: &mut impl FnMut(Result<Answer>) -> Result<()>,
) -> Result<()> {
    let context = Context { problem, budget, unparsed: &Shared::new(0) };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Metered { text, context }));
    let failure = |error: serde_json::Error| match error.is_io() {
        true => Error::io(CANNOT_READ_INPUT)(error.into()),
        false => Error::Input(format!("this is not a JSON answer: {error}")),
    };
    loop {
        take(json.deserialize_map(Object { context, is_reason: false }).map_err(failure)?.checked(problem, budget))?;
        match json.end() {
            Err(more_follows) if more_follows.is_syntax() => {}
            end => return end.map_err(failure),
        }
    }
}

#[derive(Clone, Copy)]
struct Context<'a> {
    problem: &'a Problem,
    budget: &'a Budget,
    /// The bytes read since the last key or cell, which the parser may be holding.
    unparsed: &'a Shared<u64>,
}

/// Keeps an endless string within the memory limit.
struct Metered<'a, R> {
    text: R,
    context: Context<'a>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Context { budget, unparsed, .. } = self.context;
        budget.afford(2 * unparsed.get(), PURPOSE).map_err(io::Error::other)?;
        self.text.read(buffer).inspect(|&amount| unparsed.set(unparsed.get() + amount as u64))
    }
}

/// Reads a value by a visitor, or `null` as `None`.
struct OrNull<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for OrNull<V> {
    type Value = Option<V::Value>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_option(self)
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for OrNull<V> {
    type Value = Option<V::Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self.0).map(Some)
    }
}

struct Object<'a> {
    context: Context<'a>,
    is_reason: bool,
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Stored, A::Error> {
        let (mut stored, context) = (Stored::default(), self.context);
        let (cells, reason) = (|| OrNull(Cells(context)), || OrNull(Object { context, is_reason: true }));
        while let Some(key) = map.next_key::<String>()? {
            context.unparsed.set(0);
            let is_repeated = match (key.as_str(), self.is_reason) {
                ("version", false) => set(&mut stored.version, map.next_value()?),
                ("status", false) => set(&mut stored.status, map.next_value()?),
                ("tour", false) => set(&mut stored.tour, map.next_value_seed(cells())?),
                ("reason", false) => set(&mut stored.reason, map.next_value_seed(reason())?.map(Box::new)),
                ("goal", false) => set(&mut stored.claim.goal, map.next_value()?),
                ("sum", false) => set(&mut stored.claim.sum, map.next_value()?),
                ("bound_duals", false) => set(&mut stored.claim.duals, map.next_value()?),
                ("value", false) => set(&mut stored.claim.value, map.next_value()?),
                ("bound", false) => set(&mut stored.claim.bound, map.next_value()?),
                ("bound_kind", false) => set(&mut stored.claim.kind, map.next_value()?),
                ("bound_cells", false) => set(&mut stored.claim.cells, map.next_value_seed(cells())?),
                ("bound_weights", false) => set(&mut stored.claim.weights, map.next_value()?),
                ("kind", true) => set(&mut stored.kind, map.next_value()?),
                ("cells", true) => set(&mut stored.cells, map.next_value_seed(cells())?),
                ("weights", true) => set(&mut stored.weights, map.next_value()?),
                ("groups", true) => set(&mut stored.groups, map.next_value_seed(OrNull(Groups(context)))?),
                ("weight", true) => set(&mut stored.weight, map.next_value()?),
                _ => map.next_value::<IgnoredAny>().map(|_| false)?,
            };
            if is_repeated {
                return Err(de::Error::custom(format_args!("the key `{key}` is repeated")));
            }
        }
        Ok(stored)
    }
}

/// Tells whether the key had a value already.
fn set<T>(key: &mut Option<T>, value: Option<T>) -> bool {
    std::mem::replace(key, value).is_some()
}

struct Groups<'a>(Context<'a>);

impl<'de> Visitor<'de> for Groups<'_> {
    type Value = Result<Vec<Group>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of groups")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let (mut groups, mut memory) = (Ok(Vec::new()), 0);
        while let Some(stored) = list.next_element_seed(OrNull(Object { context: self.0, is_reason: true }))? {
            groups = groups.and_then(|mut groups| {
                let Some(Stored { weight: Some(weight), cells: Some(sites), .. }) = stored else {
                    refuse!("a group needs a `weight` and `cells`")
                };
                let sites = sites?;
                memory += 2 * (size_of::<Group>() + size_of_val(&sites[..])) as u64;
                groups.push(Group { weight, sites });
                self.0.budget.afford(memory, PURPOSE).map(|()| groups)
            });
        }
        Ok(groups)
    }
}

struct Cells<'a>(Context<'a>);

impl<'de> Visitor<'de> for Cells<'_> {
    type Value = Result<Vec<Site>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let Context { problem, budget, unparsed } = self.0;
        let mut sites = Ok(Vec::new());
        while let Some(site) = list.next_element_seed(OneCell(problem.layout()))? {
            unparsed.set(0);
            // One cell too many is enough for the checker to find the fault.
            if sites.as_ref().is_ok_and(|sites| sites.len() <= problem.cell_count()) {
                sites = sites.and_then(|mut sites| {
                    sites.push(site?);
                    budget.afford(size_of_val(&sites[..]) as u64, PURPOSE).map(|()| sites)
                });
            }
        }
        Ok(sites)
    }
}

struct OneCell<'a>(&'a Layout);

impl<'de> DeserializeSeed<'de> for OneCell<'_> {
    type Value = Result<Site>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for OneCell<'_> {
    type Value = Result<Site>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a cell: [ROW, COL], or a vertex")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        Ok(tokens::vertex(self.0, number.try_into().map_err(E::custom)?))
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(tokens::named(self.0, name))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        // There is room for one coordinate more than any cell has.
        let (mut coordinates, mut axes) = ([0; 9], 0);
        while let Some(coordinate) = list.next_element()? {
            *coordinates.get_mut(axes).ok_or_else(|| de::Error::invalid_length(axes, &self))? = coordinate;
            axes += 1;
        }
        Ok(Cell::at(&coordinates[..axes]).and_then(|cell| tokens::site_of(self.0, cell)))
    }
}
