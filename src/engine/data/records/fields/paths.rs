//! Matches many dotted paths against a JSON or logfmt record in one pass, using a trie.
//!
//! Case is ignored, and the step `*` matches every member or element. A key that contains dots
//! matches several steps, so `user.id` finds both `{"user":{"id":1}}` and `{"user.id":1}`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use bstr::ByteSlice;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::json::{self, WithBytes, dead_ends};
use crate::engine::data::records::{FieldName, FieldRequest};

/// The paths to mask, as a trie with one edge for each step.
pub struct PathSet {
    /// The root comes first.
    nodes: Vec<Node>,
    /// Every field of every list, in order.
    pub names: Vec<FieldName>,
}

#[derive(Default)]
struct Node {
    /// Maps each next step, in lower case, to its index in [`PathSet::nodes`].
    children: BTreeMap<Vec<u8>, usize>,
    /// The union of the [`initial`] bits of the keys that can match here. It rules out most other
    /// keys without a map lookup.
    initials: u64,
    /// The child for the step `*`.
    wildcard: Option<usize>,
    /// Whether a path ends here.
    is_end: bool,
    /// The indices in [`PathSet::names`] of the paths that end at or pass through this node.
    names: Vec<usize>,
}

/// Whether a record contains one of the paths.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Absent,
    /// The path's `*` reached only an empty array or object, so no value can have been missed.
    EmptyContainer,
    Found,
}

/// The matches in one record. The buffers are reused.
#[derive(Default)]
pub struct PathMatches {
    /// The range of each matched value, in the order of the record.
    pub values: Vec<Range<usize>>,
    /// One entry for each of [`PathSet::names`].
    pub names: Vec<Presence>,
    /// The trie nodes that are active at each nesting level, from the root down to the current
    /// value. Wildcards can make several nodes active at one level.
    stack: Vec<usize>,
    lower_case: Vec<u8>,
}

/// The range of [`PathMatches::stack`] that holds the nodes of one nesting level.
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
            // Also match the whole list as one key, such as `a,b`. That key counts as every name in
            // it.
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
    pub fn begin_record(&self, matched: &mut PathMatches) {
        matched.values.clear();
        matched.names.clear();
        matched.names.resize(self.names.len(), Presence::Absent);
        matched.stack.clear();
        matched.stack.push(0);
    }

    /// Whether a path ends at `key` in a flat (logfmt) record. If so, marks its names as found.
    #[inline]
    pub fn ends_at(&self, key: &[u8], matched: &mut PathMatches) -> bool {
        self.nodes[0].initials & initial(key) != 0
            && self.mark_if_path_ends(self.follow(ROOT, key, matched), matched)
    }

    /// Fills `matched` with every value that a path leads to. For an object or an array, those are
    /// all the scalars inside it.
    pub fn search_json(&self, content: &[u8], matched: &mut PathMatches) -> Result<(), String> {
        json::parse(content, |parser, text| {
            self.begin_record(matched);
            Walk {
                paths: self,
                level: ROOT,
                text,
                matched,
            }
            .deserialize(parser)
        })
    }

    /// Follows the member or element `key` from the nodes of `level`, and returns the resulting
    /// level. Any deeper levels on the stack are overwritten.
    #[inline(never)]
    fn follow(&self, level: Level, key: &[u8], matched: &mut PathMatches) -> Level {
        let mut key = key;
        let PathMatches {
            stack, lower_case, ..
        } = matched;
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
        // A single `*` also matches the whole of a key that contains dots.
        if from.start > level.end {
            for index in level {
                let wildcard = self.nodes[stack[index]].wildcard;
                stack.extend(wildcard.filter(|node| !stack[from.start..].contains(node)));
            }
        }
        from.start..stack.len()
    }

    /// Returns whether a path ends at this level, and if so marks its names as found. The whole
    /// value will be masked, so longer paths that lead into it are marked as found too.
    #[inline]
    fn mark_if_path_ends(&self, level: Level, matched: &mut PathMatches) -> bool {
        let nodes = matched.stack[level].iter().map(|&node| &self.nodes[node]);
        let path_ends = nodes.clone().any(|node| node.is_end);
        if path_ends {
            for &name in nodes.flat_map(|node| &node.names) {
                matched.names[name] = Presence::Found;
            }
        }
        path_ends
    }
}

/// Returns a one-bit, case-insensitive hash of the key's first byte. All bits are set if the key is
/// empty, or starts with a dot or a non-ASCII byte.
#[inline]
fn initial(key: &[u8]) -> u64 {
    match key.first() {
        Some(&first) if first.is_ascii() && first != b'.' => 1 << (first.to_ascii_lowercase() % 64),
        _ => u64::MAX,
    }
}

/// A serde visitor that matches the paths against one JSON value.
struct Walk<'a> {
    paths: &'a PathSet,
    level: Level,
    text: &'a str,
    matched: &'a mut PathMatches,
}

impl Walk<'_> {
    /// Returns the union of the [`initial`] bits of the keys that can match at this level.
    fn initials(&self) -> u64 {
        let nodes = self.matched.stack[self.level.clone()].iter();
        nodes.fold(0, |all, &node| all | self.paths.nodes[node].initials)
    }

    fn enter(&mut self, key: &[u8]) -> Level {
        self.paths.follow(self.level.clone(), key, self.matched)
    }

    fn within(&mut self, level: Level) -> Walk<'_> {
        Walk {
            paths: self.paths,
            level,
            text: self.text,
            matched: self.matched,
        }
    }

    /// Records that the current array or object is empty, for the paths that have a `*` here.
    fn note_empty_container(self) {
        let (nodes, PathMatches { stack, names, .. }) = (&self.paths.nodes, self.matched);
        let wildcards = stack[self.level]
            .iter()
            .filter_map(|&node| nodes[node].wildcard);
        for &name in wildcards.flat_map(|node| &nodes[node].names) {
            if names[name] == Presence::Absent {
                names[name] = Presence::EmptyContainer;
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
        } else if !self
            .paths
            .mark_if_path_ends(self.level.clone(), self.matched)
        {
            return parser.deserialize_any(self);
        }
        let Range { start, end } = json::bounds(Deserialize::deserialize(parser)?, self.text);
        match &self.text.as_bytes()[start..end] {
            nested @ [b'{' | b'[', ..] => {
                let values = json::tokens(nested).filter(|token| !token.is_key);
                let values = values.map(|it| start + it.range.start..start + it.range.end);
                self.matched.values.extend(values);
            }
            _ => self.matched.values.push(start..end),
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
            self.note_empty_container();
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
            self.note_empty_container();
        }
        Ok(())
    }

    dead_ends!(visit_unit(), visit_bool(bool), visit_str(&str));
    dead_ends!(visit_u64(u64), visit_i64(i64), visit_f64(f64));
}
