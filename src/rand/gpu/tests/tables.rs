//! The packed Poisson tables decide every word as rocRAND's tables of doubles do. Draws seldom meet
//! the words at which a decision changes, so these tests go to them.

use bytemuck::cast_slice;

use crate::rand::discrete::MAX_TABLE_LAMBDA;
use crate::rand::gpu::poisson::{CELLS, PoissonTable, cell};
use crate::rand::{DiscreteTable, Engine};

const WORDS: f64 = (1u64 << 32) as f64;

/// From the longest table down to one of a single entry.
fn lambdas() -> impl Iterator<Item = f64> {
    (0..400).map(|step| MAX_TABLE_LAMBDA * 0.9f64.powi(step))
}

fn words_around(share: f64) -> impl Iterator<Item = u32> {
    let word = (share * WORDS) as u32;
    word.saturating_sub(2)..=word.saturating_add(2)
}

#[test]
fn a_packed_column_keeps_its_threshold_and_its_alias() {
    for lambda in lambdas() {
        let exact = DiscreteTable::poisson(lambda).unwrap();
        let PoissonTable { least, entries, aliases, words, .. } =
            PoissonTable::new(Engine::Philox, lambda).unwrap();
        let edges = (0..entries).flat_map(|column| {
            [0.0, exact.probability[column], 1.0]
                .map(|part| (column as f64 + part) / entries as f64)
        });
        for word in edges.flat_map(words_around) {
            let scaled = u64::from(word) * entries as u64;
            let (column, fraction) = ((scaled >> 32) as usize, scaled as u32);
            let stays = f64::from(fraction) / WORDS < exact.probability[column];
            let expected = exact.offset + if stays { column as u32 } else { exact.alias[column] };
            let found = match words[column] {
                entry if fraction | aliases.mask < entry => least + column as u32,
                entry => aliases.least + (entry & aliases.mask),
            };
            assert_eq!(found, expected, "lambda {lambda}, word {word}");
        }
    }
}

#[test]
fn the_guide_leaves_one_comparison_for_nearly_all_words() {
    for lambda in lambdas() {
        let cdf = DiscreteTable::poisson(lambda).unwrap().cdf;
        let words = PoissonTable::new(Engine::Sobol32, lambda).unwrap().words;
        let (guide, bounds) = words.split_at(CELLS / 2);
        let first = |word: u32| usize::try_from(cast_slice::<_, i16>(guide)[cell(word)]).ok();
        for word in cdf.iter().copied().chain([0.0]).flat_map(words_around) {
            let expected = cdf[..cdf.len() - 1].partition_point(|&it| it < f64::from(word) / WORDS);
            if let Some(entry) = first(word) {
                let found = entry + usize::from(word > bounds[entry]);
                assert_eq!(found, expected, "lambda {lambda}, word {word}");
            }
        }
        let crowded = (0..1000).filter(|step| first(step * (u32::MAX / 1000)).is_none()).count();
        assert!(crowded <= 20, "lambda {lambda}: {crowded} words in 1000 need a search");
    }
}
