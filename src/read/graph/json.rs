//! Reads a graph from JSON or a Python literal: nodes and links, a list of edges, or the neighbours of each vertex.
//!
//! Nodes and links are as networkx, D3, Cytoscape, graphology and the JSON Graph Format have them.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use itertools::Itertools;
use serde_json::Value;

use super::{
    adjacency::{Form, Lists},
    columns::{Columns, is_directed},
    evidence::{self, Detection},
    literal::{self, get, name},
    named::{self, NamedGraph},
    rows::{beginning, number},
};
use crate::{
    problem::{Position, ProblemBuilder, Site},
    read::input::Input,
    runtime::{Budget, Error, Result, plain_number, quoted, refuse},
};

const NO_PROBLEM: &str = "this JSON is neither a graph nor a grid: a graph has `nodes` and `edges`, is a list of \
                          pairs, or maps each vertex to its neighbours, and a grid is a list of rows and nothing else";
const EDGES: [&str; 3] = ["edges", "links", "arcs"];

/// `direction` is what the user has stated. It holds unless the text states its own.
pub(super) fn parse(text: &str, direction: Option<bool>, budget: &Budget) -> Result<ProblemBuilder> {
    let whole = literal::parse(text, budget)?;
    let mut parts = [Some(&whole), get(&whole, &["elements"]), get(&whole, &["graph"])].into_iter().flatten();
    if let Some((part, Value::Array(edges))) = parts.find_map(|part| Some((part, get(part, &EDGES)?))) {
        let stated = [&whole, part].into_iter().find_map(|part| direction_of(get(part, &["options"]).unwrap_or(part)));
        let is_directed = stated.or(direction).unwrap_or(get(part, &["arcs"]).is_some());
        let nodes = get(part, &["nodes", "vertices", "n", "num_nodes", "num_vertices"]);
        return of_edges(nodes, edges, is_directed, budget);
    }
    if let (Some(Value::Array(nodes)), Some(Value::Array(lists))) =
        (get(&whole, &["nodes"]), get(&whole, &["adjacency"]))
    {
        let Some(sources) = nodes.iter().map(id).collect::<Option<Vec<_>>>().filter(|ids| ids.len() == lists.len())
        else {
            refuse!("the JSON graph needs an `id` and a list in `adjacency` for each node")
        };
        let lists = mapped_lists(sources.into_iter().zip(lists), budget)?;
        return lists.into_builder(direction_of(&whole).or(direction), "adjacency lists");
    }
    match &whole {
        Value::Array(items) => match indexed_lists(items, budget) {
            Some(lists) => lists.into_builder(direction, "adjacency lists"),
            None => of_edges(None, items, direction == Some(true), budget),
        },
        // pandas maps the columns to the rows, and people the rows to the columns.
        Value::Object(entries)
            if entries.len() > 1 && entries.values().all(|row| is_matrix_row(row, entries.len())) =>
        {
            refuse!("this mapping looks like an adjacency matrix, which is read from a list of rows or from CSV")
        }
        Value::Object(entries) => {
            let lists = mapped_lists(entries.iter().map(|(source, list)| (source.into(), list)), budget)?;
            direction.map_or_else(|| lists.refuse_unclear_direction(), |_| Ok(()))?;
            lists.into_builder(direction, "adjacency lists")
        }
        _ => refuse!("{NO_PROBLEM}"),
    }
}

/// Whether a value has an entry for every vertex, and so is no list of neighbours.
fn is_matrix_row(row: &Value, vertices: usize) -> bool {
    match row {
        Value::Array(entries) => entries.len() == vertices && !entries.iter().map(name).all_unique(),
        Value::Object(entries) => entries.len() == vertices && !entries.values().any(Value::is_object),
        _ => false,
    }
}

/// Tells a list of edges or of neighbours from the rows of a grid. `None` means a grid.
pub(super) fn detect(text: &str, budget: &Budget) -> Result<Option<Detection>> {
    let is_narrow = text.split([']', ')']).next().is_some_and(|first| first.matches(',').count() < 3);
    if !is_narrow && beginning(text).len() < text.len() {
        return Ok(None);
    }
    let items = match literal::parse(text, budget) {
        Ok(Value::Array(items)) => items,
        Err(limit @ Error::GaveUp { .. }) => return Err(limit),
        _ => return Ok(None),
    };
    if indexed_lists(&items, budget).is_some() {
        return Ok(Some(Detection::Sure(Input::Json)));
    }
    let Some(edges) = items.iter().map(ends).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let has_weights = items.iter().any(|item| matches!(item, Value::Array(fields) if fields.len() > 2));
    Ok(evidence::of_pairs(&edges.iter().map(<[_; 2]>::each_ref).collect_vec(), has_weights, false, Input::Json))
}

/// Cytoscape wraps the keys of a node or an edge in `data`.
fn unwrapped(item: &Value) -> &Value {
    get(item, &["data"])
        .filter(|data| get(data, &["id", "source"]).is_some() && get(item, &["id", "source"]).is_none())
        .unwrap_or(item)
}

fn direction_of(item: &Value) -> Option<bool> {
    let value = |key| is_directed(&name(get(item, &[key])?)?);
    value("directed").or_else(|| value("undirected").map(|is_undirected| !is_undirected)).or_else(|| value("type"))
}

fn id(node: &Value) -> Option<Cow<'_, str>> {
    name(node).or_else(|| name(get(unwrapped(node), &["id", "key", "name", "label"])?))
}

fn ends(edge: &Value) -> Option<[Cow<'_, str>; 2]> {
    match unwrapped(edge) {
        Value::Array(fields) if matches!(fields.len(), 2 | 3) => Some([name(&fields[0])?, name(&fields[1])?]),
        Value::Object(entries) => {
            let Columns { from, to, .. } = Columns::named(&entries.keys().collect_vec())?;
            Some([id(entries.values().nth(from)?)?, id(entries.values().nth(to)?)?])
        }
        _ => None,
    }
}

fn placed<'a>(nodes: impl Iterator<Item = &'a Value>) -> HashMap<Site, Position> {
    (0..).zip(nodes).map_while(|(site, node)| Some((site, place(node)?))).collect()
}

/// networkx has a `pos` with y upwards. The tools for the web have an `x` and a `y`, which goes down the screen.
fn place(node: &Value) -> Option<Position> {
    let holders = [Some(node), get(node, &["position"]), get(node, &["attributes", "metadata", "data"])];
    holders.into_iter().flatten().find_map(|holder| {
        let coordinate = |key| name(get(holder, &[key])?)?.parse::<f64>().ok();
        let pair = get(holder, &["pos", "position"]).and_then(name).and_then(|pair| named::position(&pair));
        pair.or_else(|| Some([coordinate("x")?, -coordinate("y")?]))
    })
}

fn of_edges(nodes: Option<&Value>, edges: &[Value], is_directed: bool, budget: &Budget) -> Result<ProblemBuilder> {
    let mut graph = NamedGraph::default();
    let declared = match nodes {
        Some(Value::Array(nodes)) => {
            nodes.iter().enumerate().map(|(index, node)| id(node).unwrap_or_else(|| index.to_string().into())).collect()
        }
        Some(Value::Object(nodes)) => nodes.keys().map(Cow::from).collect(),
        _ => Vec::new(),
    };
    if let Some(repeated) = declared.iter().duplicates().next() {
        refuse!("two nodes of the JSON graph are both {}", quoted(repeated));
    }
    // D3's links may count the nodes from 0, in place of naming them.
    let may_count = declared.iter().all(|name| number(name).is_none());
    let count = declared.len();
    declared.into_iter().for_each(|name| _ = graph.vertex(name));
    graph.positions = match nodes {
        Some(Value::Array(nodes)) => placed(nodes.iter()),
        Some(Value::Object(nodes)) => placed(nodes.values()),
        _ => HashMap::new(),
    };
    for (edge, position) in edges.iter().zip(1..) {
        let Some(ends) = ends(edge) else {
            match position {
                1 => refuse!("{NO_PROBLEM}"),
                _ => refuse!("edge {position} of the JSON graph is not a pair, and has no `source` and `target`"),
            }
        };
        let [from, to] = ends.map(|name| match plain_number::<Site>(&name) {
            _ if count == 0 || graph.has(&name) => Ok(graph.vertex(name)),
            Some(index) if may_count && (index as usize) < count => Ok(index),
            _ => refuse!("edge {position} of the JSON graph has the end {}, which is no node", quoted(&name)),
        });
        graph.join(from?, to?, direction_of(unwrapped(edge)).unwrap_or(is_directed));
        graph.afford(0, budget)?;
    }
    match nodes.filter(|nodes| !nodes.is_array()).and_then(name) {
        Some(stated) if plain_number(&stated) != Some(graph.len()) => {
            refuse!("the JSON graph states {} vertices, but its edges have {}", quoted(&stated), graph.len())
        }
        _ if graph.len() == 0 => refuse!("{NO_PROBLEM}"),
        _ => Ok(graph.into_builder(false).read_as(if count > 0 { "nodes and links" } else { "list of edges" }.into())),
    }
}

/// A mapping from each vertex to a list, a set or a mapping of its neighbours.
fn mapped_lists<'a>(entries: impl Iterator<Item = (Cow<'a, str>, &'a Value)>, budget: &Budget) -> Result<Lists<'a>> {
    let mut lists = Lists::default();
    for (source, neighbours) in entries {
        // Unless the vertices are tuples, a tuple is a neighbour and a weight.
        let neighbour = |neighbour: &'a Value| match neighbour {
            Value::Array(pair) if pair.len() == 2 && !source.starts_with('(') => {
                pair.iter().filter_map(name).find(|name| number(name).is_some() == number(&source).is_some())
            }
            _ => id(neighbour),
        };
        let names: Option<Vec<_>> = match neighbours {
            Value::Array(neighbours) => neighbours.iter().map(neighbour).collect(),
            Value::Object(neighbours) => Some(neighbours.keys().map(Cow::from).collect()),
            _ => None,
        };
        let Some(names) = names else { refuse!("{NO_PROBLEM}") };
        lists.add(source, names.into_iter(), budget)?;
    }
    // Any object of lists gets this far. It is a graph only if some neighbour is also a key.
    let sources: HashSet<_> = lists.sources.iter().collect();
    match lists.graph.edges.iter().any(|(_, neighbour)| sources.contains(neighbour)) {
        true => Ok(lists),
        false => refuse!("{NO_PROBLEM}"),
    }
}

/// The neighbours of the vertices 0, 1, 2 and so on, if each edge is listed at both its ends, as in no grid.
fn indexed_lists<'a>(items: &'a [Value], budget: &Budget) -> Option<Lists<'a>> {
    let mut lists = Lists::default();
    for (index, item) in items.iter().enumerate() {
        let Value::Array(neighbours) = item else { return None };
        let is_neighbour =
            |name: &Cow<str>| plain_number(name).is_some_and(|other: usize| other < items.len() && other != index);
        let names: Vec<_> = neighbours.iter().map(|item| name(item).filter(is_neighbour)).collect::<Option<_>>()?;
        names.iter().all_unique().then_some(())?;
        lists.add(index.to_string().into(), names.into_iter(), budget).ok()?;
    }
    // Rows of two could be edges as well.
    let are_pairs = items.iter().all(|item| matches!(item, Value::Array(pair) if pair.len() == 2));
    (!are_pairs && items.len() > 2 && lists.form() == Form::Symmetric).then_some(lists)
}
