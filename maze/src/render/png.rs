//! Encodes a canvas as an indexed PNG.

use super::{Canvas, SHADE_COUNT, VISITED};
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::iter::repeat_n;
use std::path::Path;

/// A small maze is scaled up to about this many pixels per side.
const TARGET_IMAGE_SIZE: usize = 720;
const MAX_PIXELS_PER_CELL: usize = 48;

/// The RGB value of each palette index up to `VISITED`.
const COLOURS: [[u8; 3]; 6] =
    [[255, 255, 255], [45, 50, 60], [240, 130, 0], [0, 150, 70], [200, 0, 90], [215, 235, 250]];
/// The RGB difference between consecutive shades.
const SHADE_STEP: [u8; 3] = [26, 19, 7];

fn build_palette() -> Vec<u8> {
    let mut palette = COLOURS.concat();
    for shade in 1..SHADE_COUNT {
        let lightest = COLOURS[usize::from(VISITED)];
        palette.extend(lightest.iter().zip(SHADE_STEP).map(|(value, step)| value - shade * step));
    }
    palette
}

/// Returns the number of pixels per side of a cell.
pub(super) fn get_scale(Canvas(colours): &Canvas) -> usize {
    (TARGET_IMAGE_SIZE / colours.rows().max(colours.columns())).clamp(1, MAX_PIXELS_PER_CELL)
}

/// Creates a PNG of the size of `canvas` at `path`, whose content `encode` writes.
pub(super) fn create_png(
    canvas: &Canvas,
    path: &Path,
    encode: impl FnOnce(png::Encoder<&mut BufWriter<File>>) -> Result<()>,
) -> Result<()> {
    ensure_replaceable(path)?;
    let width = u32::try_from(canvas.0.columns() * get_scale(canvas))?;
    let height = u32::try_from(canvas.0.rows() * get_scale(canvas))?;
    let mut file = BufWriter::new(File::create(path)?);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(build_palette());
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::Up);
    encode(encoder)?;
    Ok(file.flush()?)
}

/// Writes the `scale` scanlines of one `row` of cells.
pub(super) fn write_scanlines(row: &[u8], scale: usize, writer: &mut impl Write) -> io::Result<()> {
    if scale == 1 {
        return writer.write_all(row);
    }
    let scanline: Vec<_> = row.iter().flat_map(|&colour| repeat_n(colour, scale)).collect();
    (0..scale).try_for_each(|_| writer.write_all(&scanline))
}

/// Writes `canvas` to `path`, unless that is a file that another program wrote.
pub fn save_image(canvas: &Canvas, path: &Path) -> Result<()> {
    create_png(canvas, path, |encoder| {
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for row in canvas.0.iter_rows() {
            write_scanlines(row, get_scale(canvas), &mut stream)?;
        }
        stream.finish()?;
        Ok(writer.finish()?)
    })
}

/// Rejects an existing file that is not a PNG with the palette of this module.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        let reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info();
        let has_palette =
            reader.is_ok_and(|reader| reader.info().palette.as_deref() == Some(&build_palette()));
        ensure!(has_palette, "this file is not an image that maze made, so it is not overwritten");
    }
    Ok(())
}
