//! The options that state a problem.

use std::path::PathBuf;

use clap::Args;
use knightsat::{Input, Piece, Shape};

const RULES: &str = "Rules";

#[derive(Args, Clone)]
#[command(next_help_heading = "The problem")]
pub(crate) struct Problem {
    /// A size such as 8x8 or 4x4x4, sizes such as 6x5..40, or a file with a model, a grid or a graph (- for standard input)
    #[arg(help_heading = None)]
    pub problem: PathBuf,
    /// The last cell is one move from the first
    #[arg(long, overrides_with = "open")]
    pub closed: bool,
    /// The tour need not close, whatever the file says
    #[arg(long)]
    pub open: bool,
    /// The first cell: ROW,COL from 0,0 at the top left, a chess square, or a vertex
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub start: Option<String>,
    /// The last cell
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub end: Option<String>,
    /// Remove a cell; repeatable
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    pub hole: Vec<String>,
    /// knight (default), king, wazir, camel, zebra, giraffe, pylons, a leap A,B, or a sum such as 0,3+2,2
    #[arg(long)]
    pub piece: Option<Piece>,
    /// flat (default), cylinder, moebius, torus, klein, or hex for hexagons
    #[arg(long)]
    pub shape: Option<Shape>,
    /// This cell is the Nth, from 1; repeatable
    #[arg(long, value_name = "CELL=N", help_heading = RULES)]
    pub clue: Vec<String>,
    /// The first cells as played so far, such as 'a1 b3 d4'
    #[arg(long, value_name = "CELLS", help_heading = RULES)]
    pub begin: Option<String>,
    /// The tour uses this move; repeatable
    #[arg(long, value_name = "A-B", help_heading = RULES)]
    pub link: Vec<String>,
    /// The tour does not use this move; repeatable
    #[arg(long, value_name = "A-B", help_heading = RULES)]
    pub wall: Vec<String>,
    /// A waypoint; repeat it for cells that come in this order
    #[arg(long, value_name = "CELL", help_heading = RULES)]
    pub via: Vec<String>,
    /// A grid's numbers give only an order, from the start to the end (Zip)
    #[arg(long, conflicts_with = "via", help_heading = RULES)]
    pub waypoints: bool,
    /// half, quarter, left-right, top-bottom or diagonal: it maps the tour's moves to themselves
    #[arg(long, value_name = "KIND", help_heading = RULES)]
    pub symmetry: Option<String>,
    /// rows, columns, both or diagonals: these lines of the order matrix have equal sums
    #[arg(long, value_name = "LINES", help_heading = RULES)]
    pub magic: Option<String>,
    /// No two moves cross
    #[arg(long, help_heading = RULES)]
    pub uncrossed: bool,
    /// The file's format, if in doubt: grid, edges, arcs, matrix, graph6, dot, dimacs, tsplib or model
    #[arg(long, value_name = "FORMAT")]
    pub input: Option<Input>,
    /// Whether a table's first line is a heading or a size, and not data
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub heading: Option<bool>,
    /// The mark of a grid's free cells; its other marks are then holes
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub free: Option<String>,
    /// The mark of a grid's holes; with --free, any other mark is an error
    #[arg(long, value_name = "MARK", allow_negative_numbers = true)]
    pub hole_mark: Option<String>,
}
