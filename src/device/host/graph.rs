//! Graphs on the host: closures with an order between them. A launch runs one after another.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;
use std::sync::Arc;

use crate::device::platform::{Edge, Handle, Mismatch, NodeKind};
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Work {
    pub kind: NodeKind,
    task: Arc<dyn Fn() -> Result<()>>,
}

// SAFETY: the contract of `new`.
unsafe impl Send for Work {}

impl Work {
    /// # Safety
    /// `task` may be called and dropped on any thread.
    pub unsafe fn new(kind: NodeKind, task: impl Fn() -> Result<()> + 'static) -> Self {
        Self { kind, task: Arc::new(task) }
    }

    pub fn run(&self) -> Result<()> {
        (self.task)()
    }
}

#[derive(Clone)]
struct Node {
    work: Work,
    after: BTreeSet<Handle>,
}

/// Handles rise, so the nodes are in the order of their making.
#[derive(Clone, Default)]
pub struct Graph(BTreeMap<Handle, Node>);

impl Graph {
    pub fn add(&mut self, work: Work, after: BTreeSet<Handle>) -> Handle {
        let handle = Handle::fresh();
        self.0.insert(handle, Node { work, after });
        handle
    }

    pub fn remove(&mut self, node: Handle) {
        self.0.remove(&node);
        self.0.values_mut().for_each(|other| _ = other.after.remove(&node));
    }

    pub fn kind(&self, node: Handle) -> Result<NodeKind> {
        Ok(self.0.get(&node).ok_or_else(foreign_node)?.work.kind)
    }

    pub fn replace(&mut self, node: Handle, work: Work) -> Result<()> {
        let old = &mut self.0.get_mut(&node).ok_or_else(foreign_node)?.work;
        if old.kind != work.kind {
            return Err(Error::Argument(format!("the node is of the kind {:?}", old.kind)));
        }
        *old = work;
        Ok(())
    }

    pub fn nodes(&self) -> impl Iterator<Item = Handle> {
        self.0.keys().copied()
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.0.iter().flat_map(|(&to, node)| node.after.iter().map(move |&from| [from, to]))
    }

    /// The nodes that no other comes after.
    pub fn leaves(&self) -> BTreeSet<Handle> {
        &self.nodes().collect::<BTreeSet<_>>() - &self.edges().map(|[from, _]| from).collect()
    }

    pub fn set_edges(&mut self, edges: &[Edge], present: bool) -> Result<()> {
        let changes = |[from, to]: &Edge| {
            self.0.get(to).is_some_and(|node| node.after.contains(from) != present)
        };
        if !edges.iter().all(changes) {
            let state = if present { "already" } else { "not" };
            return Err(Error::Argument(format!("an edge is {state} in the graph")));
        }
        for &[from, to] in edges {
            self.0.entry(to).and_modify(|node| {
                _ = if present { node.after.insert(from) } else { node.after.remove(&from) }
            });
        }
        Ok(())
    }

    /// A copy whose nodes have handles of their own.
    pub fn duplicate(&self) -> Self {
        let names: BTreeMap<_, _> = self.nodes().map(|node| (node, Handle::fresh())).collect();
        let rename = |(handle, node): (&Handle, &Node)| {
            let after = node.after.iter().map(|earlier| names[earlier]).collect();
            (names[handle], Node { work: node.work.clone(), after })
        };
        Self(self.0.iter().map(rename).collect())
    }

    /// Of the nodes that are ready, the oldest goes first: a capture replays as it was written.
    fn order(&self) -> Result<Vec<Handle>> {
        let mut waits: BTreeMap<_, _> =
            self.0.iter().map(|(&handle, node)| (handle, node.after.len())).collect();
        let mut ready: BTreeSet<_> = self.nodes().filter(|node| waits[node] == 0).collect();
        let edges: BTreeSet<Edge> = self.edges().collect();
        let mut order = Vec::new();
        while let Some(node) = ready.pop_first() {
            order.push(node);
            for &[_, next] in edges.range([node, Handle(0)]..=[node, Handle(usize::MAX)]) {
                if *waits.entry(next).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.insert(next);
                }
            }
        }
        let is_whole = order.len() == self.0.len();
        is_whole.then_some(order).ok_or_else(|| Error::Argument("the graph has a cycle".into()))
    }

    /// The edges, with each node named by its age.
    fn shape(&self) -> Vec<[usize; 2]> {
        let ages: BTreeMap<_, _> = self.nodes().zip(0..).collect();
        self.edges().map(|edge| edge.map(|node| ages[&node])).collect()
    }
}

fn foreign_node() -> Error {
    Error::Argument("the node is not in the graph".into())
}

#[derive(Clone)]
pub struct Executable {
    pub graph: Graph,
    order: Vec<Handle>,
}

impl Executable {
    pub fn new(graph: Graph) -> Result<Self> {
        Ok(Self { order: graph.order()?, graph })
    }

    pub fn run(&self) -> Result<()> {
        self.order.iter().try_for_each(|node| self.graph.0[node].work.run())
    }

    /// Takes the work of a graph that was built in the same way, or changes nothing.
    pub fn update(&mut self, new: &Graph) -> Option<Mismatch> {
        const TOPOLOGY_CHANGED: i32 = 2;
        const KIND_CHANGED: i32 = 3;
        let old = &mut self.graph;
        if old.0.len() != new.0.len() || old.shape() != new.shape() {
            return Some(Mismatch { node: Handle::default(), reason: TOPOLOGY_CHANGED });
        }
        let mut pairs = zip(old.0.values(), &new.0);
        if let Some((_, (&node, _))) = pairs.find(|(old, (_, new))| old.work.kind != new.work.kind)
        {
            return Some(Mismatch { node, reason: KIND_CHANGED });
        }
        zip(old.0.values_mut(), new.0.values()).for_each(|(old, new)| old.work = new.work.clone());
        None
    }
}
