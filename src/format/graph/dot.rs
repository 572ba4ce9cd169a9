//! Reads Graphviz's DOT language. Attributes and ports are about drawing, and are skipped.
//!
//! Subgraphs nest to any depth, so the parser keeps its own stack. The parser crates for DOT recurse.

use std::{borrow::Cow, ops::Range};

use itertools::iproduct;

use super::named::Named;
use crate::{
    format::word::Place,
    problem::{Budget, Error, ProblemBuilder, Result, Site, quoted, refuse},
};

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

pub(in crate::format) fn is_dot(text: &str) -> bool {
    Lexer::new(text).and_then(|mut lexer| lexer.header()).is_ok()
}

/// The statement that is under way in a graph or a subgraph. Its ranges are of mentions of vertices.
struct Scope {
    first_mention: usize,
    /// The vertices before `--` or `->`.
    tails: Range<usize>,
}

pub(super) fn parse(text: &str, budget: &Budget) -> Result<ProblemBuilder> {
    let mut lexer = Lexer::new(text)?;
    let is_directed = lexer.header()?;
    let (joint, wrong_joint) = if is_directed { ("->", "--") } else { ("--", "->") };
    let (mut graph, mut mentions) = (Named::default(), Vec::<Site>::new());
    let (mut scopes, mut tails) = (Vec::new(), None);
    loop {
        let first_mention = mentions.len();
        let heads = if lexer.token == Token::Fixed("subgraph") || lexer.token == Token::Fixed("{") {
            if lexer.skip("subgraph")? {
                lexer.optional_name()?;
            }
            lexer.expect("{")?;
            scopes.push(Scope { first_mention, tails: tails.take().unwrap_or_default() });
            budget.afford(size_of_val(&scopes[..]) as u64, "reading the graph")?;
            continue;
        } else if tails.is_none() && lexer.skip("}")? {
            let Some(scope) = scopes.pop() else { break };
            tails = Some(scope.tails);
            scope.first_mention..first_mention
        } else if tails.is_none() && lexer.skip_setting()? {
            continue;
        } else {
            let mut name = Some(lexer.name()?);
            if tails.is_none() && lexer.skip("=")? {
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
            first_mention..mentions.len()
        };
        let (from, to) = (&mentions[tails.take().unwrap_or_default()], &mentions[heads.clone()]);
        graph.afford(from.len().saturating_mul(to.len()), budget)?;
        if !to.is_empty() {
            graph.edges.extend(iproduct!(from.iter().copied(), to.iter().copied()));
        }
        if lexer.token == Token::Fixed(wrong_joint) {
            return Err(lexer.expected(&format!("`{joint}` in a {}", if is_directed { "digraph" } else { "graph" })));
        }
        tails = lexer.skip(joint)?.then_some(heads);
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
            self.expect("[")?;
        } else if !self.skip("[")? {
            return self.skip(";");
        }
        while !self.skip("]")? {
            if !(self.skip(",")? || self.skip(";")? || self.skip("=")?) {
                self.name()?;
            }
        }
        Ok(true)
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
        let end = match text.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'/', b'/', ..] | [b'#', ..] => "\n",
            _ => return text,
        };
        text = text[1..].split_once(end).map_or("", |(_, rest)| rest);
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
