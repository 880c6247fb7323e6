//! The fields of each linked structure, from which its definition in every language follows.

use super::{Node, Type};

impl Node {
    /// Ordered so that a structure comes before any that has all its links and more.
    pub const ALL: [Self; 7] =
        [Self::List, Self::Tree, Self::Graph, Self::Random, Self::Next, Self::Nary, Self::Quad];

    /// LeetCode's name for the class.
    pub fn class_name(self) -> &'static str {
        match self {
            Self::List => "ListNode",
            Self::Tree => "TreeNode",
            _ => "Node",
        }
    }

    /// The word that marks this structure in a driver's request or reply.
    pub fn tag(self) -> String {
        format!("@{}", Type::Node(self))
    }

    /// The fields that hold values and not links. They come first.
    pub fn values(self) -> &'static [&'static str] {
        if self == Self::Quad { &["val", "isLeaf"] } else { &["val"] }
    }

    pub fn value_type(self) -> Type {
        if self == Self::Quad { Type::Bool } else { Type::Int }
    }

    pub fn links(self) -> &'static [&'static str] {
        match self {
            Self::List => &["next"],
            Self::Tree => &["left", "right"],
            Self::Graph => &["neighbors"],
            Self::Random => &["next", "random"],
            Self::Next => &["left", "right", "next"],
            Self::Nary => &["children"],
            Self::Quad => &["topLeft", "topRight", "bottomLeft", "bottomRight"],
        }
    }

    /// Whether its only link is a list of nodes.
    pub fn has_link_list(self) -> bool {
        matches!(self, Self::Graph | Self::Nary)
    }

    /// Every field, in the order that the site's constructors take them.
    pub fn fields(self) -> impl Iterator<Item = (&'static str, Type)> {
        let link = if self.has_link_list() { Type::Node(self).list() } else { Type::Node(self) };
        let values = self.values().iter().map(move |name| (*name, self.value_type()));
        values.chain(self.links().iter().map(move |name| (*name, link.clone())))
    }
}
