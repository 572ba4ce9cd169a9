//! Reads GraphML. A vertex is called by its `id`, and of its data only the position is kept.

use std::collections::HashMap;

use quick_xml::{Reader, XmlVersion, events::Event};

use super::named::{self, NamedGraph};
use crate::{
    problem::ProblemBuilder,
    read::word::Place,
    runtime::{Budget, Error, Result, quoted, refuse},
};

/// The depth of `<graph>`, below `<graphml>`. Nodes and edges are one deeper.
const GRAPH_DEPTH: usize = 1;

pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    let mut xml = Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let mut graph = NamedGraph::default();
    read(&mut xml, &mut graph, budget).map_err(|error| error.at(Place::of(text, xml.buffer_position() as usize)))?;
    Ok(graph.into_builder(false).read_as("GraphML".into()))
}

fn read(xml: &mut Reader<&[u8]>, graph: &mut NamedGraph, budget: &Budget) -> Result<()> {
    let invalid = |fault: quick_xml::Error| Error::Input(format!("this GraphML is not valid XML: {fault}"));
    let (mut depth, mut is_directed, mut nodes) = (0usize, None, Vec::new());
    // What the keys of data are called, the one of the open `<data>` of a node, and that node's coordinates so far.
    let (mut keys, mut datum, mut coordinates) = (HashMap::new(), None::<String>, [None::<f64>; 2]);
    let mut node = None;
    loop {
        if let (Some(node), [Some(x), Some(y)]) = (node, coordinates) {
            graph.positions.insert(node, [x, y]);
        }
        let element = match xml.read_event().map_err(invalid)? {
            Event::Start(element) => element,
            Event::End(_) => {
                (depth, datum) = (depth.saturating_sub(1), None);
                node = node.filter(|_| depth > GRAPH_DEPTH + 1);
                continue;
            }
            Event::Text(text) => {
                match datum.as_deref() {
                    Some("x") => coordinates[0] = text.trim().parse().ok(),
                    Some("y") => coordinates[1] = text.trim().parse().ok(),
                    Some("pos") => coordinates = named::position(&text).map_or(coordinates, |pair| pair.map(Some)),
                    _ => {}
                }
                continue;
            }
            Event::Eof if depth > 0 => refuse!("the GraphML ends inside an element; is it cut short?"),
            Event::Eof => break,
            _ => continue,
        };
        let attribute = |key: &str| -> Result<Option<String>> {
            let found = element.try_get_attribute(key).map_err(|fault| invalid(fault.into()))?;
            found
                .map(|found| Ok(found.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)?.into_owned()))
                .transpose()
        };
        let mut vertex = |key: &str| match attribute(key)? {
            Some(name) => Ok(graph.vertex(name.into())),
            None => refuse!("this element of GraphML needs the attribute `{key}`"),
        };
        match (element.local_name().as_ref(), depth.checked_sub(GRAPH_DEPTH)) {
            ("graph", Some(0)) if is_directed.is_none() => {
                is_directed = Some(attribute("edgedefault")?.is_some_and(|default| default == "directed"));
            }
            ("graph", Some(0 | 2)) => {
                refuse!("only GraphML with one graph is read, and this is a second or a nested one")
            }
            ("hyperedge", Some(1)) => refuse!("GraphML's hyperedges are not read"),
            ("key", Some(0)) => keys.extend(attribute("id")?.zip(attribute("attr.name")?)),
            ("node", Some(1)) => {
                (node, coordinates) = (Some(vertex("id")?), [None; 2]);
                nodes.extend(node);
            }
            ("data", Some(2)) => datum = attribute("key")?.map(|key| keys.get(&key).unwrap_or(&key).to_lowercase()),
            // yEd has this, with y downwards.
            ("Geometry", _) => {
                let number = |key| Ok::<_, Error>(attribute(key)?.and_then(|text| text.parse::<f64>().ok()));
                coordinates = [number("x")?, number("y")?.map(|y| -y)];
            }
            ("edge", Some(1)) => {
                let (from, to) = (vertex("source")?, vertex("target")?);
                let stated = attribute("directed")?.map(|stated| stated == "true" || stated == "1");
                graph.join(from, to, stated.or(is_directed) == Some(true));
            }
            _ => {}
        }
        graph.afford(depth, budget)?;
        depth += 1;
    }
    nodes.sort_unstable();
    match graph.names().into_iter().zip(0..).find(|(_, site)| nodes.binary_search(site).is_err()) {
        Some((name, _)) => refuse!("an edge of the GraphML has the end {}, which is no node", quoted(name)),
        None if nodes.is_empty() => refuse!("the GraphML has no nodes"),
        None => Ok(()),
    }
}
