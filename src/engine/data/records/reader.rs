//! [`RecordReader`]: reads inputs from start to end as one sequence of records.
//!
//! Each chunk is handled in two steps. `Prepared::prepare` parses it on the thread that read it.
//! `InputReader::push` then takes the chunks in order, and passes them to the [`Opening`] until the
//! schema is known, and to the [`Joiner`] after that.

use std::ops::Range;
use std::sync::OnceLock;

use super::consumer::Sinks;
use super::joiner::{Guess, Joiner};
use super::parser::Parser;
use super::{
    Consumer, Extractor, FirstRows, InputChecks, Opening, ReadError, ReadPlan, RecordCounts,
    RecordLayout, Warn,
};
use crate::engine::io::input::{ChunkBytes, Content, Ending, for_each_chunk};

/// Reads the inputs of one run. Record numbers continue from one input to the next, and the inputs
/// must agree on their header and layout.
pub struct RecordReader<'p, X> {
    plan: &'p ReadPlan,
    extractor: &'p X,
    threads: usize,
    survey: InputChecks,
    counts: RecordCounts,
}

impl<'p, X: Extractor> RecordReader<'p, X> {
    pub fn new(plan: &'p ReadPlan, extractor: &'p X, threads: usize) -> Self {
        Self {
            plan,
            extractor,
            threads,
            survey: InputChecks::new(plan),
            counts: RecordCounts::default(),
        }
    }

    pub fn counts(&self) -> RecordCounts {
        self.counts
    }

    /// Returns the layout, with the delimiter and terminator detected in the first input that had a
    /// header or a record. Until there is such an input, returns the plan's layout.
    pub fn layout(&self) -> RecordLayout {
        self.survey.layout().unwrap_or(self.plan.format.layout)
    }

    /// Offers every record of `content` to `consumer`. If reading is stopped early, an incomplete
    /// last record is dropped.
    pub fn read<C: Consumer<X::Columns>>(
        &mut self,
        content: &Content,
        consumer: &mut C,
        warn: Warn,
    ) -> Result<Ending, ReadError<C::Error>> {
        // One thread can count lines faster than a pipe delivers them, so more would not help.
        let only_counts = !self.extractor.reads_rows()
            && !self.plan.is_tabular()
            && self.plan.format.record_start.is_none();
        let threads = if content.is_pipe() && only_counts {
            1
        } else {
            self.threads
        };
        let parser = OnceLock::new();
        let mut input = self.begin(&parser, consumer, warn);
        let ending = for_each_chunk(
            content,
            threads,
            |chunk, prepared: &mut Prepared<_>| prepared.prepare(parser.get(), chunk),
            |chunk, prepared| input.push(chunk, prepared),
        )?;
        if ending == Ending::Complete {
            input.finish()?;
        }
        Ok(ending)
    }

    /// Reads `chunks` as one input, on this thread. Tests use this to check that chunk boundaries
    /// never affect the result.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn read_chunks<'b, C: Consumer<X::Columns>>(
        &mut self,
        chunks: impl Iterator<Item = ChunkBytes<'b>>,
        consumer: &mut C,
        warn: Warn,
    ) -> Result<(), ReadError<C::Error>> {
        let (parser, mut prepared) = (OnceLock::new(), Prepared::default());
        let mut input = self.begin(&parser, consumer, warn);
        for chunk in chunks {
            prepared.prepare(parser.get(), chunk);
            input.push(chunk, &mut prepared)?;
        }
        input.finish()
    }

    fn begin<'a, C>(
        &'a mut self,
        parser: &'a OnceLock<Parser<'p, X>>,
        consumer: &'a mut C,
        warn: Warn<'a>,
    ) -> InputReader<'a, 'p, X, C> {
        let sinks = Sinks {
            consumer,
            warn,
            survey: &mut self.survey,
            counts: &mut self.counts,
        };
        InputReader {
            plan: self.plan,
            extractor: self.extractor,
            parser,
            opening: Some((Opening::new(self.plan), sinks)),
            joiner: None,
        }
    }
}

/// The work done on a chunk by the thread that read it, before the chunk is joined.
#[derive(Default)]
struct Prepared<C> {
    guess: Guess<C>,
    /// The range of the chunk's whole lines, if it is mapped and they were counted in place.
    counted: Option<Range<usize>>,
    /// A copy of a mapped chunk that was not counted in place, since parsers must not see bytes
    /// that can change. For a counted chunk, the joiner uses this as scratch space.
    copy: Vec<u8>,
}

impl<C> Prepared<C> {
    /// Parses `chunk` from a guessed record start. `parser` is `None` until the opening of the
    /// input has been read. Chunks that come before that are left for the joiner to parse.
    fn prepare<X: Extractor<Columns = C>>(
        &mut self,
        parser: Option<&Parser<X>>,
        chunk: ChunkBytes<'_>,
    ) {
        let Self {
            guess,
            counted,
            copy,
        } = self;
        (guess.start, *counted) = (None, None);
        let chunk = match chunk {
            ChunkBytes::Buffered(chunk) => chunk,
            ChunkBytes::Mapped(chunk) => {
                *counted = parser.and_then(|parser| parser.count_mapped(chunk, &mut guess.parsed));
                if counted.is_some() {
                    return;
                }
                chunk.copy_into(copy)
            }
        };
        guess.start = parser.and_then(|parser| {
            let start = parser.splitter().guess_start(chunk)?;
            parser.parse(&chunk[start..], &mut guess.parsed);
            Some(start)
        });
    }
}

/// Takes the chunks of one input in order. They go to `opening` until it has produced a schema, and
/// to `joiner` from then on.
struct InputReader<'a, 'p, X: Extractor, C> {
    plan: &'p ReadPlan,
    extractor: &'p X,
    parser: &'a OnceLock<Parser<'p, X>>,
    opening: Option<(Opening<'p>, Sinks<'a, C>)>,
    joiner: Option<Joiner<'a, 'p, X, C>>,
}

impl<'a, X: Extractor, C: Consumer<X::Columns>> InputReader<'a, '_, X, C> {
    fn push(
        &mut self,
        chunk: ChunkBytes<'_>,
        Prepared {
            guess,
            counted,
            copy,
        }: &mut Prepared<X::Columns>,
    ) -> Result<(), ReadError<C::Error>> {
        let chunk = match (chunk, counted.take()) {
            (ChunkBytes::Buffered(chunk), _) => chunk,
            (ChunkBytes::Mapped(_), None) => copy,
            (ChunkBytes::Mapped(chunk), Some(lines)) => {
                let joiner = self
                    .joiner
                    .as_mut()
                    .expect("the parser that counted came with a joiner");
                return joiner.push_mapped(chunk, lines, &mut guess.parsed, copy);
            }
        };
        match &mut self.joiner {
            Some(joiner) => joiner.push(chunk, guess),
            None => self.push_to_opening(Some(chunk), guess),
        }
    }

    fn finish(&mut self) -> Result<(), ReadError<C::Error>> {
        self.push_to_opening(None, &mut Guess::default())?;
        self.joiner.as_mut().map_or(Ok(()), Joiner::finish)
    }

    /// Passes `piece` to the opening, where `None` means EOF. Once the opening is complete, this
    /// delivers the heading and starts the joiner on the remaining bytes.
    fn push_to_opening(
        &mut self,
        piece: Option<&[u8]>,
        spare: &mut Guess<X::Columns>,
    ) -> Result<(), ReadError<C::Error>> {
        let Some((mut opening, mut sinks)) = self.opening.take() else {
            return Ok(());
        };
        let Some(first_rows) = opening.push(piece)? else {
            let paused = sinks.pause();
            self.opening = Some((opening, sinks));
            return paused;
        };
        Self::deliver_heading(&first_rows, &mut sinks)?;
        let Some(schema) = first_rows.schema else {
            return sinks.pause();
        };
        let parser = (self.parser).get_or_init(|| Parser::new(self.plan, self.extractor, schema));
        let joiner = Joiner::new(self.plan, parser, sinks, first_rows.passed.lines + 1);
        self.joiner.insert(joiner).push(&first_rows.rest, spare)
    }

    /// Passes the preamble and header to the consumer, unless an earlier input supplied them.
    fn deliver_heading(
        first_rows: &FirstRows,
        sinks: &mut Sinks<C>,
    ) -> Result<(), ReadError<C::Error>> {
        let new_heading = sinks.survey.note(first_rows, sinks.warn)?;
        let failed = |error| ReadError::of_consumer(error, None);
        sinks.counts.positions += first_rows.passed.positions;
        if let Some(lines) = new_heading.preamble {
            sinks.consumer.preamble(lines).map_err(failed)?;
        }
        if let (Some(header), Some(schema)) = (new_heading.header, &first_rows.schema) {
            sinks
                .consumer
                .header(header, schema.layout)
                .map_err(failed)?;
        }
        Ok(())
    }
}
