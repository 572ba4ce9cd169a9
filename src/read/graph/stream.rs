//! Reads a stream of graph6, sparse6 or digraph6 lines in batches.

use std::{
    io::{BufRead, BufReader, Cursor, Read},
    ops::Range,
};

use super::graph6;
use crate::{
    read::decoder::CANNOT_READ_INPUT,
    runtime::{Budget, Error, Result},
};

const BUFFER_BYTES: usize = 256 << 10;
const MOST_GRAPHS_IN_A_BATCH: usize = 8192;
/// A batch waits for this many graphs if they are large, so that each thread gets some.
const LARGE_GRAPHS_IN_A_BATCH: usize = 64;
const LARGE_GRAPH_BYTES: usize = 1 << 10;
const MOST_BATCH_BYTES: usize = 16 << 20;

pub(crate) struct Stream<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The lines that were read and not yet handed over.
    batch: Batch,
    lines_read: usize,
}

#[derive(Default)]
pub(crate) struct Batch {
    pub bytes: Vec<u8>,
    /// The line number of each graph, and its bytes.
    pub graphs: Vec<(usize, Range<usize>)>,
}

impl<'a> Stream<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self { input: BufReader::with_capacity(BUFFER_BYTES, Box::new(input)), batch: Batch::default(), lines_read: 0 }
    }

    /// Whether the first two lines are graphs. A failure to read is left to whoever reads on.
    pub fn has_many(&mut self, budget: &Budget) -> Result<bool> {
        while self.batch.graphs.len() < 2 {
            let may_be_a_graph = |text: &[u8]| {
                let mut code = text.trim_ascii_start().iter().take_while(|byte| !byte.is_ascii_whitespace());
                code.all(|byte| *byte >= b'?' || b":&>6<".contains(byte))
            };
            if self.input.fill_buf().is_ok_and(<[u8]>::is_empty) {
                self.close();
            }
            if !self.input.fill_buf().is_ok_and(may_be_a_graph) || !self.read_graph(budget)? {
                return Ok(false);
            }
            if !self.batch.graphs.iter().all(|(_, line)| graph6::is_graph(&self.batch.bytes[line.clone()])) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The whole input, if no batch was taken yet.
    pub fn into_input(self) -> impl Read + 'a {
        Cursor::new(self.batch.bytes).chain(self.input)
    }

    /// The graphs that have arrived, so that a slow writer gets its answers. There are none only at the end.
    pub fn next_batch(&mut self, budget: &Budget) -> Result<Batch> {
        loop {
            let (graphs, bytes) = (self.batch.graphs.len(), self.batch.bytes.len());
            let are_large = bytes >= graphs * LARGE_GRAPH_BYTES && graphs < LARGE_GRAPHS_IN_A_BATCH;
            let has_room = graphs < MOST_GRAPHS_IN_A_BATCH && bytes < MOST_BATCH_BYTES;
            let wants_more = has_room && (are_large || self.input.buffer().contains(&b'\n'));
            if (graphs > 0 && !wants_more) || !self.read_graph(budget)? {
                return Ok(std::mem::take(&mut self.batch));
            }
        }
    }

    /// Reads up to the end of the next line that is not empty, and tells whether there was one.
    fn read_graph(&mut self, budget: &Budget) -> Result<bool> {
        let mut start = self.batch.bytes.len();
        loop {
            let bytes = &mut self.batch.bytes;
            let piece = self.input.by_ref().take(BUFFER_BYTES as u64).read_until(b'\n', bytes);
            let length = piece.map_err(|cause| Error::Input(format!("{CANNOT_READ_INPUT}: {cause}")))?;
            budget.afford(bytes.len() as u64, "reading the file")?;
            let is_whole = length > 0 && bytes.last() == Some(&b'\n');
            if !is_whole && length == BUFFER_BYTES {
                continue;
            }
            self.lines_read += 1;
            let (line, is_graph) = (start..bytes.len(), !graph6::code(&bytes[start..]).is_empty());
            start = line.end;
            self.batch.graphs.extend(is_graph.then_some((self.lines_read, line)));
            if !is_whole {
                self.close();
            }
            if is_graph || !is_whole {
                return Ok(is_graph);
            }
        }
    }

    /// A terminal must not be read again after its end.
    fn close(&mut self) {
        *self.input.get_mut() = Box::new(std::io::empty());
    }
}
