//! Reads Graphviz's DOT language. Of the attributes and ports, only a vertex's `pos` is kept.
//!
//! Subgraphs nest to any depth, so the parser keeps its own stack. The parser crates for DOT recurse.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use itertools::{Itertools, iproduct};

use super::named::{self, NamedGraph};
use crate::{
    problem::{Position, ProblemBuilder, Site},
    read::word::Place,
    runtime::{Budget, Error, Result, quoted, refuse},
};

const BYTES_PER_SUBGRAPH: u64 = 160;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SIGNS: [&str; 11] = ["--", "->", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

#[derive(PartialEq)]
enum Token<'a> {
    Name(Cow<'a, str>),
    /// A keyword or a sign.
    Fixed(&'static str),
    End,
}

struct Lexer<'a> {
    text: &'a str,
    token: Token<'a>,
    /// The bytes of the token.
    span: Range<usize>,
}

pub(super) fn is_dot(text: &str) -> bool {
    Lexer::new(text).and_then(|mut lexer| lexer.header()).is_ok()
}

/// One side of `--` or `->`.
enum Operand {
    /// A range of the mentions of vertices.
    Vertices(Range<usize>),
    /// A subgraph, by its number.
    Subgraph(usize),
}

/// A subgraph that is open.
struct Scope {
    subgraph: usize,
    first_mention: usize,
    /// The statement that it interrupts.
    operands: Vec<Operand>,
}

pub(in crate::read) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    let mut lexer = Lexer::new(text)?;
    let is_directed = lexer.header()?;
    let (operator, wrong_operator) = if is_directed { ("->", "--") } else { ("--", "->") };
    let (mut graph, mut mentions) = (NamedGraph::default(), Vec::<Site>::new());
    // A name opens the same subgraph again within the same parent, so its members are several ranges of mentions.
    let (mut numbers, mut members) = (HashMap::new(), Vec::<Vec<Range<usize>>>::new());
    let (mut scopes, mut operands) = (Vec::<Scope>::new(), Vec::new());
    loop {
        let first_mention = mentions.len();
        if lexer.token == Token::Fixed("subgraph") || lexer.token == Token::Fixed("{") {
            let name = if lexer.skip("subgraph")? { lexer.optional_name()? } else { None };
            lexer.expect("{")?;
            let (parent, new) = (scopes.last().map(|scope| scope.subgraph), members.len());
            let subgraph = name.map_or(new, |name| *numbers.entry((parent, name)).or_insert(new));
            members.resize(new.max(subgraph + 1), Vec::new());
            scopes.push(Scope { subgraph, first_mention, operands: std::mem::take(&mut operands) });
            budget.afford(members.len() as u64 * BYTES_PER_SUBGRAPH, "reading the graph")?;
            continue;
        } else if operands.is_empty() && lexer.skip("}")? {
            let Some(scope) = scopes.pop() else { break };
            members[scope.subgraph].extend(Some(scope.first_mention..first_mention).filter(|range| !range.is_empty()));
            operands = scope.operands;
            operands.push(Operand::Subgraph(scope.subgraph));
        } else if operands.is_empty() && lexer.skip_setting()? {
            continue;
        } else {
            let mut name = Some(lexer.name()?);
            if operands.is_empty() && lexer.skip("=")? {
                lexer.name()?;
                continue;
            }
            while let Some(vertex) = name {
                mentions.push(graph.vertex(vertex));
                while lexer.skip(":")? {
                    lexer.name()?;
                }
                name = if lexer.skip(",")? { lexer.optional_name()? } else { None };
            }
            operands.push(Operand::Vertices(first_mention..mentions.len()));
        }
        graph.afford(operands.len(), budget)?;
        if lexer.token == Token::Fixed(wrong_operator) {
            return Err(lexer.expected(&format!("`{operator}` in a {}", if is_directed { "digraph" } else { "graph" })));
        }
        if lexer.skip(operator)? {
            continue;
        }
        // As in Graphviz, the edges are made at the end of the statement, when its subgraphs have all their members.
        let sides = operands.iter().map(|operand| match operand {
            Operand::Vertices(range) => std::slice::from_ref(range),
            Operand::Subgraph(number) => &members[*number][..],
        });
        for (tails, heads) in sides.tuple_windows().filter(|(tails, heads)| !tails.is_empty() && !heads.is_empty()) {
            let count = |side: &[Range<usize>]| side.iter().map(Range::len).sum::<usize>();
            graph.afford(count(tails).saturating_mul(count(heads)), budget)?;
            let [tails, heads] =
                [tails, heads].map(|side| side.iter().flat_map(|range| &mentions[range.clone()]).copied());
            graph.edges.extend(iproduct!(tails, heads));
        }
        if let [Operand::Vertices(vertices)] = &operands[..]
            && let Some(position) = lexer.attributes()?
        {
            graph.positions.extend(mentions[vertices.clone()].iter().map(|&vertex| (vertex, position)));
        }
        operands.clear();
    }
    lexer.skip(";")?;
    if lexer.token != Token::End {
        return Err(lexer.expected("the end of the file after one graph"));
    }
    Ok(graph.into_builder(is_directed).read_as("DOT".into()))
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let mut lexer = Self { text, token: Token::End, span: 0..0 };
        lexer.advance().map(|()| lexer)
    }

    /// Reads up to the first brace, and tells whether the graph is directed.
    fn header(&mut self) -> Result<bool> {
        self.skip("strict")?;
        let is_directed = self.skip("digraph")?;
        if !is_directed {
            self.expect("graph")?;
        }
        self.optional_name()?;
        self.expect("{").map(|()| is_directed)
    }

    /// Skips a semicolon, a list of attributes, or the keyword before one.
    fn skip_setting(&mut self) -> Result<bool> {
        if self.skip("graph")? || self.skip("node")? || self.skip("edge")? {
            if self.token != Token::Fixed("[") {
                return Err(self.expected("`[`"));
            }
        } else if self.token != Token::Fixed("[") {
            return self.skip(";");
        }
        self.attributes().map(|_| true)
    }

    /// Reads any lists of attributes, and gives the position among them.
    fn attributes(&mut self) -> Result<Option<Position>> {
        let mut position = None;
        while self.skip("[")? {
            while !self.skip("]")? {
                if !(self.skip(",")? || self.skip(";")? || self.skip("=")?)
                    && self.name()? == "pos"
                    && self.skip("=")?
                {
                    position = named::position(&self.name()?);
                }
            }
        }
        Ok(position)
    }

    fn skip(&mut self, fixed: &'static str) -> Result<bool> {
        if self.token == Token::Fixed(fixed) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, fixed: &'static str) -> Result<()> {
        if self.skip(fixed)? { Ok(()) } else { Err(self.expected(&format!("`{fixed}`"))) }
    }

    fn optional_name(&mut self) -> Result<Option<Cow<'a, str>>> {
        matches!(self.token, Token::Name(_)).then(|| self.name()).transpose()
    }

    /// A name, which may be in parts with `+` between them.
    fn name(&mut self) -> Result<Cow<'a, str>> {
        let mut name = self.part()?;
        while self.skip("+")? {
            name.to_mut().push_str(&self.part()?);
        }
        Ok(name)
    }

    fn part(&mut self) -> Result<Cow<'a, str>> {
        let Token::Name(part) = &mut self.token else { return Err(self.expected("a name")) };
        let part = std::mem::take(part);
        self.advance().map(|()| part)
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.token {
            Token::End => "the end of the file; is it cut short?".into(),
            _ => quoted(&self.text[self.span.clone()]),
        };
        Error::Input(format!("expected {what}, but found {found}")).at(Place::of(self.text, self.span.start))
    }

    fn advance(&mut self) -> Result<()> {
        let rest = without_comments(&self.text[self.span.end..]);
        let start = self.text.len() - rest.len();
        let (token, length) = first_token(rest).map_err(|error| error.at(Place::of(self.text, start)))?;
        (self.token, self.span) = (token, start..start + length);
        Ok(())
    }
}

fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let (inside, end) = match text.as_bytes() {
            [b'/', b'*', ..] => (&text[2..], "*/"),
            [b'/', b'/', ..] | [b'#', ..] => (text, "\n"),
            _ => return text,
        };
        text = inside.split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// The token at the start of the text, and its length.
fn first_token(text: &str) -> Result<(Token<'_>, usize)> {
    if let Some(sign) = SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        return Ok((Token::Fixed(sign), sign.len()));
    }
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !c.is_ascii();
    match text.chars().next() {
        None => Ok((Token::End, 0)),
        Some('"') => {
            let mut is_escaped = false;
            let is_end = |byte| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = byte == b'\\';
                    byte == b'"'
                }
            };
            let Some(length) = text[1..].bytes().position(is_end) else { refuse!("this quote is never closed") };
            let name = &text[1..=length];
            let unescaped = || name.replace("\\\n", "").replace("\\\"", "\"").into();
            Ok((Token::Name(if name.contains('\\') { unescaped() } else { name.into() }), length + 2))
        }
        Some('<') => {
            let mut depth = 0;
            let is_end = |byte| {
                depth += isize::from(byte == b'<') - isize::from(byte == b'>');
                depth == 0
            };
            let Some(end) = text.bytes().position(is_end) else { refuse!("this `<` is never closed") };
            Ok((Token::Name(text[1..end].into()), end + 1))
        }
        Some(first) if first == '-' || is_in_name(first) => {
            let sign = usize::from(first == '-');
            let name = &text[..text[sign..].find(|c| !is_in_name(c)).map_or(text.len(), |length| sign + length)];
            if name == "-" {
                refuse!("an edge is `--` or `->`, not `-`");
            }
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(name));
            Ok((keyword.map_or(Token::Name(name.into()), Token::Fixed), name.len()))
        }
        Some(other) => refuse!("{} has no meaning in DOT", quoted(&other.to_string())),
    }
}
