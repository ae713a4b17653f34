//! Reads inputs from end to end as one run of records.

use std::sync::OnceLock;

use super::consumer::Recipients;
use super::joiner::{Guess, Joiner};
use super::parser::Parser;
use super::{
    Consumer, Extractor, FirstRows, Opening, ReadError, ReadPlan, RecordCounts, RecordLayout,
    Survey, Warn,
};
use crate::engine::input::{Content, Ending, for_each_chunk};

pub struct RecordReader<'p, X> {
    plan: &'p ReadPlan,
    extractor: &'p X,
    threads: usize,
    survey: Survey,
    counts: RecordCounts,
}

impl<'p, X: Extractor> RecordReader<'p, X> {
    pub fn new(plan: &'p ReadPlan, extractor: &'p X, threads: usize) -> Self {
        Self {
            plan,
            extractor,
            threads,
            survey: Survey::new(plan),
            counts: RecordCounts::default(),
        }
    }

    pub fn counts(&self) -> RecordCounts {
        self.counts
    }

    /// With the delimiter and the terminator of the first input that had a header or a record.
    pub fn layout(&self) -> RecordLayout {
        self.survey.layout().unwrap_or(self.plan.format.layout)
    }

    /// Offers every record of `content`. If it is stopped, an unfinished last record is left out.
    pub fn read<C: Consumer<X::Columns>>(
        &mut self,
        content: &Content,
        consumer: &mut C,
        warn: Warn,
    ) -> Result<Ending, ReadError<C::Error>> {
        // One thread counts lines faster than a pipe can bring them.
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
            |chunk, guess| make_guess(parser.get(), chunk, guess),
            |chunk, guess| input.take(chunk, guess),
        )?;
        if ending == Ending::Complete {
            input.finish()?;
        }
        Ok(ending)
    }

    /// Reads `bytes` as one input that comes `chunk_size` at a time, which must never show.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn read_bytes<C: Consumer<X::Columns>>(
        &mut self,
        bytes: &[u8],
        chunk_size: usize,
        consumer: &mut C,
        warn: Warn,
    ) -> Result<(), ReadError<C::Error>> {
        let (parser, mut guess) = (OnceLock::new(), Guess::default());
        let mut input = self.begin(&parser, consumer, warn);
        for chunk in bytes.chunks(chunk_size) {
            make_guess(parser.get(), chunk, &mut guess);
            input.take(chunk, &mut guess)?;
        }
        input.finish()
    }

    fn begin<'a, C>(
        &'a mut self,
        parser: &'a OnceLock<Parser<'p, X>>,
        consumer: &'a mut C,
        warn: Warn<'a>,
    ) -> OneInput<'a, 'p, X, C> {
        let to = Recipients {
            consumer,
            warn,
            survey: &mut self.survey,
            counts: &mut self.counts,
        };
        OneInput {
            plan: self.plan,
            extractor: self.extractor,
            parser,
            opening: Some((Opening::new(self.plan), to)),
            joiner: None,
        }
    }
}

/// Parses a chunk ahead of its turn, once the opening of its input has said how.
fn make_guess<X: Extractor>(
    parser: Option<&Parser<X>>,
    chunk: &[u8],
    guess: &mut Guess<X::Columns>,
) {
    guess.start = parser.and_then(|parser| {
        let start = parser.splitter().guess_start(chunk)?;
        parser.parse(&chunk[start..], &mut guess.parsed);
        Some(start)
    });
}

/// The chunks of one input go to its opening, and from there on to a joiner.
struct OneInput<'a, 'p, X: Extractor, C> {
    plan: &'p ReadPlan,
    extractor: &'p X,
    parser: &'a OnceLock<Parser<'p, X>>,
    opening: Option<(Opening<'p>, Recipients<'a, C>)>,
    joiner: Option<Joiner<'a, 'p, X, C>>,
}

impl<'a, X: Extractor, C: Consumer<X::Columns>> OneInput<'a, '_, X, C> {
    fn take(
        &mut self,
        chunk: &[u8],
        guess: &mut Guess<X::Columns>,
    ) -> Result<(), ReadError<C::Error>> {
        match &mut self.joiner {
            Some(joiner) => joiner.take(chunk, guess),
            None => self.open(Some(chunk), guess),
        }
    }

    fn finish(&mut self) -> Result<(), ReadError<C::Error>> {
        self.open(None, &mut Guess::default())?;
        self.joiner.as_mut().map_or(Ok(()), Joiner::finish)
    }

    fn open(
        &mut self,
        piece: Option<&[u8]>,
        spare: &mut Guess<X::Columns>,
    ) -> Result<(), ReadError<C::Error>> {
        let Some((mut opening, mut to)) = self.opening.take() else {
            return Ok(());
        };
        let Some(body) = opening.push(piece)? else {
            let paused = to.pause();
            self.opening = Some((opening, to));
            return paused;
        };
        Self::deliver_heading(&body, &mut to)?;
        let Some(schema) = body.schema else {
            return to.pause();
        };
        let parser = (self.parser).get_or_init(|| Parser::new(self.plan, self.extractor, schema));
        let joiner = Joiner::new(self.plan, parser, to, body.passed.lines + 1);
        self.joiner.insert(joiner).take(&body.rest, spare)
    }

    fn deliver_heading(
        body: &FirstRows,
        to: &mut Recipients<C>,
    ) -> Result<(), ReadError<C::Error>> {
        let news = to.survey.note(body, to.warn)?;
        let failed = |error| ReadError::of_consumer(error, None);
        to.counts.positions += body.passed.positions;
        if let Some(lines) = news.preamble {
            to.consumer.preamble(lines).map_err(failed)?;
        }
        if let (Some(header), Some(schema)) = (news.header, &body.schema) {
            to.consumer.header(header, schema.layout).map_err(failed)?;
        }
        Ok(())
    }
}
