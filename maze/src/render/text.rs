//! Writes a canvas as text, optionally with ANSI colours.

use super::{Canvas, VISITED};
use anstyle::{AnsiColor, Reset, Style};
use std::io::{self, BufWriter, Write};

/// The symbol and the style of each palette index up to `VISITED`.
const GLYPHS: [(u8, Style); 6] = [
    (b'.', Style::new().dimmed()),
    (b'#', Style::new()),
    (b'*', AnsiColor::Yellow.on_default().bold()),
    (b'S', AnsiColor::Green.on_default().bold()),
    (b'G', AnsiColor::Red.on_default().bold()),
    (b'o', AnsiColor::Cyan.on_default()),
];

pub fn write_text(canvas: &Canvas, writer: &mut impl Write, use_colour: bool) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, writer);
    for row in canvas.0.iter_rows() {
        let mut previous_symbol = None;
        for &colour in row {
            let (symbol, style) = &GLYPHS[usize::from(colour.min(VISITED))];
            if use_colour && previous_symbol.replace(symbol) != Some(symbol) {
                write!(writer, "{Reset}{style}")?;
            }
            writer.write_all(&[*symbol])?;
        }
        if use_colour {
            write!(writer, "{Reset}")?;
        }
        writer.write_all(b"\n")?;
    }
    writer.flush()
}
