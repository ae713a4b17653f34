//! Many dotted paths at once, as a trie, so that one pass over a record finds them all.
//!
//! Case is ignored, a step `*` stands for every member or element, and a key that has dots in it
//! takes several steps.

use std::fmt;
use std::ops::Range;

use bstr::ByteSlice;
use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use smallvec::{SmallVec, smallvec};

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
    children: HashMap<Vec<u8>, usize>,
    /// Has the [`initial`] of each of those steps set, which rules out most keys without a lookup.
    initials: u64,
    wildcard: Option<usize>,
    /// Whether a path ends here.
    is_end: bool,
    /// The names whose paths end here or lead on from here.
    names: Vec<usize>,
}

/// The nodes that the keys so far have led to. With wildcards there can be several.
type Nodes = SmallVec<[usize; 2]>;

/// What the paths reached in one record.
#[derive(Default)]
pub struct Reached {
    /// Where each value is written, in order.
    pub values: Vec<Range<usize>>,
    /// For each name, whether the record has it.
    pub names: Vec<bool>,
    lower_case: Vec<u8>,
}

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
                b"*" => *node.wildcard.get_or_insert(new),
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

    pub fn begin_record(&self, reached: &mut Reached) {
        reached.values.clear();
        reached.names.clear();
        reached.names.resize(self.names.len(), false);
    }

    /// Whether a path ends at this key of a flat record. If so, its names count as found.
    pub fn ends_at(&self, key: &[u8], reached: &mut Reached) -> bool {
        self.arrive(&self.enter(&[0], key, &mut reached.lower_case), reached)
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
                nodes: smallvec![0],
                text,
                reached,
            }
            .deserialize(parser)
        })
    }

    /// Where the member or element `key` leads from `nodes`.
    #[inline]
    fn enter(&self, nodes: &[usize], key: &[u8], lower_case: &mut Vec<u8>) -> Nodes {
        let may_lead = |&node: &usize| {
            let node = &self.nodes[node];
            node.wildcard.is_some() || node.initials & initial(key) != 0
        };
        match nodes.iter().any(may_lead) {
            true => self.follow(nodes, key, lower_case),
            false => Nodes::new(),
        }
    }

    fn follow(&self, nodes: &[usize], key: &[u8], lower_case: &mut Vec<u8>) -> Nodes {
        lower_case.clear();
        key.to_lowercase_into(lower_case);
        let mut reached = Nodes::from_slice(nodes);
        for step in lower_case.split(|&byte| byte == b'.') {
            let mut next = Nodes::new();
            for node in reached.iter().map(|&node| &self.nodes[node]) {
                next.extend(node.children.get(step).copied());
                next.extend(node.wildcard);
            }
            reached = next;
        }
        // A wildcard also stands for the whole of a key with dots.
        for wildcard in nodes.iter().filter_map(|&node| self.nodes[node].wildcard) {
            if !reached.contains(&wildcard) {
                reached.push(wildcard);
            }
        }
        reached
    }

    /// Whether a path ends at one of `nodes`. That value then covers the longer paths too.
    fn arrive(&self, nodes: &[usize], reached: &mut Reached) -> bool {
        let has_arrived = nodes.iter().any(|&node| self.nodes[node].is_end);
        if has_arrived {
            self.count_as_found(nodes.iter().copied(), reached);
        }
        has_arrived
    }

    fn count_as_found(&self, nodes: impl Iterator<Item = usize>, reached: &mut Reached) {
        for &name in nodes.flat_map(|node| &self.nodes[node].names) {
            reached.names[name] = true;
        }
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
    nodes: Nodes,
    text: &'a str,
    reached: &'a mut Reached,
}

impl Walk<'_> {
    fn enter(&mut self, key: &[u8]) -> Nodes {
        self.paths
            .enter(&self.nodes, key, &mut self.reached.lower_case)
    }

    fn within(&mut self, nodes: Nodes) -> Walk<'_> {
        Walk {
            paths: self.paths,
            nodes,
            text: self.text,
            reached: self.reached,
        }
    }

    /// With nothing for `*` to stand for, no value can be missed.
    fn pass_empty(self) {
        let wildcards = self
            .nodes
            .iter()
            .filter_map(|&node| self.paths.nodes[node].wildcard);
        self.paths.count_as_found(wildcards, self.reached);
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        if self.nodes.is_empty() {
            return IgnoredAny::deserialize(parser).map(drop);
        } else if !self.paths.arrive(&self.nodes, self.reached) {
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
        let mut is_empty = true;
        while let Some(nodes) = members.next_key_seed(WithBytes(|key: &[u8]| self.enter(key)))? {
            members.next_value_seed(self.within(nodes))?;
            is_empty = false;
        }
        if is_empty {
            self.pass_empty();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let mut count = 0usize;
        while let nodes = self.enter(itoa::Buffer::new().format(count).as_bytes())
            && items.next_element_seed(self.within(nodes))?.is_some()
        {
            count += 1;
        }
        if count == 0 {
            self.pass_empty();
        }
        Ok(())
    }

    dead_ends!(visit_unit(), visit_bool(bool), visit_str(&str));
    dead_ends!(visit_u64(u64), visit_i64(i64), visit_f64(f64));
}
