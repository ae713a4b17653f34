//! Many dotted paths at once, as a trie, so that one pass over a record finds them all.
//!
//! Case is ignored, a step `*` stands for every member or element, and a key that has dots in it
//! takes several steps.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use bstr::ByteSlice;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::json::{self, WithBytes, dead_ends};
use crate::engine::records::{FieldName, FieldRequest};

pub struct PathSet {
    /// The root comes first.
    nodes: Vec<Node>,
    /// Every field of every list, in order.
    pub names: Vec<FieldName>,
}

#[derive(Default)]
struct Node {
    /// By their step, in lower case.
    children: BTreeMap<Vec<u8>, usize>,
    /// Has the [`initial`] of each key that may lead on, which rules out most without a lookup.
    initials: u64,
    wildcard: Option<usize>,
    /// Whether a path ends here.
    is_end: bool,
    /// The names whose paths end here or lead on from here.
    names: Vec<usize>,
}

/// What a record has of one name.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Absent,
    /// Its `*` met only an array or object that is empty, so no value can have been missed.
    Vacant,
    Found,
}

/// What the paths reached in one record.
#[derive(Default)]
pub struct Reached {
    /// Where each value is written, in order.
    pub values: Vec<Range<usize>>,
    pub names: Vec<Presence>,
    /// For each level of the record so far, the nodes that its keys have led to. With wildcards a
    /// level can have several.
    stack: Vec<usize>,
    lower_case: Vec<u8>,
}

/// The part of [`Reached::stack`] for one level.
type Level = Range<usize>;

const ROOT: Level = 0..1;

impl PathSet {
    pub fn new(lists: &[FieldRequest]) -> Self {
        let mut set = Self {
            nodes: vec![Node::default()],
            names: Vec::new(),
        };
        for list in lists {
            let first = set.names.len();
            for name in list.parts() {
                set.insert(&name.0, set.names.len()..set.names.len() + 1);
                set.names.push(name);
            }
            // A record may have one key with the commas in it, and then needs no other.
            if set.names.len() > first + 1 {
                set.insert(&list.name.0, first..set.names.len());
            }
        }
        set
    }

    fn insert(&mut self, path: &[u8], names: Range<usize>) {
        let mut at = 0;
        for step in path.to_lowercase().split_str(".") {
            let (new, node) = (self.nodes.len(), &mut self.nodes[at]);
            at = match step {
                b"*" => {
                    node.initials = u64::MAX;
                    *node.wildcard.get_or_insert(new)
                }
                _ => {
                    node.initials |= initial(step);
                    *node.children.entry(step.into()).or_insert(new)
                }
            };
            if at == new {
                self.nodes.push(Node::default());
            }
            self.nodes[at].names.extend(names.clone());
        }
        self.nodes[at].is_end = true;
    }

    #[inline]
    pub fn begin_record(&self, reached: &mut Reached) {
        reached.values.clear();
        reached.names.clear();
        reached.names.resize(self.names.len(), Presence::Absent);
        reached.stack.clear();
        reached.stack.push(0);
    }

    /// Whether a path ends at this key of a flat record. If so, its names count as found.
    #[inline]
    pub fn ends_at(&self, key: &[u8], reached: &mut Reached) -> bool {
        self.nodes[0].initials & initial(key) != 0
            && self.arrive(self.follow(ROOT, key, reached), reached)
    }

    /// Finds every value that a path leads to, and every value within those.
    pub fn search_json(
        &self,
        content: &[u8],
        copy: &mut Vec<u8>,
        reached: &mut Reached,
    ) -> Result<(), String> {
        json::parse(content, copy, |parser, text| {
            self.begin_record(reached);
            Walk {
                paths: self,
                level: ROOT,
                text,
                reached,
            }
            .deserialize(parser)
        })
    }

    /// Where the member or element `key` leads from `level`. This replaces any deeper levels.
    #[inline(never)]
    fn follow(&self, level: Level, key: &[u8], reached: &mut Reached) -> Level {
        let mut key = key;
        let Reached {
            stack, lower_case, ..
        } = reached;
        if key
            .iter()
            .any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii())
        {
            lower_case.clear();
            key.to_lowercase_into(lower_case);
            key = lower_case;
        }
        stack.truncate(level.end);
        let mut from = level.clone();
        for step in key.split(|&byte| byte == b'.') {
            for index in from.clone() {
                let node = &self.nodes[stack[index]];
                stack.extend(node.children.get(step).copied());
                stack.extend(node.wildcard);
            }
            from = from.end..stack.len();
        }
        // A wildcard also stands for the whole of a key with dots.
        if from.start > level.end {
            for index in level {
                let wildcard = self.nodes[stack[index]].wildcard;
                stack.extend(wildcard.filter(|node| !stack[from.start..].contains(node)));
            }
        }
        from.start..stack.len()
    }

    /// Whether a path ends at this level. All that is within its value is masked, so the paths
    /// that lead further in count as found too.
    #[inline]
    fn arrive(&self, level: Level, reached: &mut Reached) -> bool {
        let nodes = reached.stack[level].iter().map(|&node| &self.nodes[node]);
        let has_arrived = nodes.clone().any(|node| node.is_end);
        if has_arrived {
            for &name in nodes.flat_map(|node| &node.names) {
                reached.names[name] = Presence::Found;
            }
        }
        has_arrived
    }
}

/// A bit for the first byte of a key's first step, the same in either case.
#[inline]
fn initial(key: &[u8]) -> u64 {
    match key.first() {
        Some(&first) if first.is_ascii() && first != b'.' => 1 << (first.to_ascii_lowercase() % 64),
        _ => u64::MAX,
    }
}

/// The search of one JSON value.
struct Walk<'a> {
    paths: &'a PathSet,
    level: Level,
    text: &'a str,
    reached: &'a mut Reached,
}

impl Walk<'_> {
    /// The [`initial`] of every key that may lead on from here.
    fn initials(&self) -> u64 {
        let nodes = self.reached.stack[self.level.clone()].iter();
        nodes.fold(0, |all, &node| all | self.paths.nodes[node].initials)
    }

    fn enter(&mut self, key: &[u8]) -> Level {
        self.paths.follow(self.level.clone(), key, self.reached)
    }

    fn within(&mut self, level: Level) -> Walk<'_> {
        Walk {
            paths: self.paths,
            level,
            text: self.text,
            reached: self.reached,
        }
    }

    /// Notes that this array or object is empty.
    fn note_vacancy(self) {
        let (nodes, Reached { stack, names, .. }) = (&self.paths.nodes, self.reached);
        let wildcards = stack[self.level]
            .iter()
            .filter_map(|&node| nodes[node].wildcard);
        for &name in wildcards.flat_map(|node| &nodes[node].names) {
            if names[name] == Presence::Absent {
                names[name] = Presence::Vacant;
            }
        }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        if self.level.is_empty() {
            return IgnoredAny::deserialize(parser).map(drop);
        } else if !self.paths.arrive(self.level.clone(), self.reached) {
            return parser.deserialize_any(self);
        }
        let Range { start, end } = json::bounds(Deserialize::deserialize(parser)?, self.text);
        match &self.text.as_bytes()[start..end] {
            nested @ [b'{' | b'[', ..] => {
                let values = json::tokens(nested).filter(|token| !token.is_key);
                let values = values.map(|it| start + it.range.start..start + it.range.end);
                self.reached.values.extend(values);
            }
            _ => self.reached.values.push(start..end),
        }
        Ok(())
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let (mut is_empty, initials) = (true, self.initials());
        while let Some(level) = members.next_key_seed(WithBytes(|key: &[u8]| {
            (initials & initial(key) != 0).then(|| self.enter(key))
        }))? {
            match level {
                Some(level) => members.next_value_seed(self.within(level))?,
                None => _ = members.next_value::<IgnoredAny>()?,
            }
            is_empty = false;
        }
        if is_empty {
            self.note_vacancy();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let mut count = 0usize;
        while let level = self.enter(itoa::Buffer::new().format(count).as_bytes())
            && items.next_element_seed(self.within(level))?.is_some()
        {
            count += 1;
        }
        if count == 0 {
            self.note_vacancy();
        }
        Ok(())
    }

    dead_ends!(visit_unit(), visit_bool(bool), visit_str(&str));
    dead_ends!(visit_u64(u64), visit_i64(i64), visit_f64(f64));
}
