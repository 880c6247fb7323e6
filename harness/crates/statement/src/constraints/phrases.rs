//! The English for each property that a value can have.

use Property::*;
use regex_lite::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Distinct,
    Order(&'static str),
    Increasing,
    Decreasing,
    Sieve(&'static str),
    Permutation,
    BinaryTree(&'static str),
    /// An empty word for one that is only free of loops and repeats.
    Graph(&'static str),
    NoLoops,
    /// On a string, with `@` for its name.
    Condition(&'static str),
    NotEmpty,
    SameLength,
}

/// An earlier phrase takes its words from any later one.
const PHRASES: [(&str, Property); 27] = [
    (r"(binary search trees?|BSTs?)", BinaryTree("binary search tree")),
    (r"complete( binary)?( tree)?", BinaryTree("complete binary tree")),
    (r"full binary tree", BinaryTree("full binary tree")),
    (
        r"(represents?|forms?|is|are|describes?) (an? )?(valid |undirected |rooted )*trees?",
        Graph("tree"),
    ),
    (
        r"(directed,? (and )?acyclic|DAG|acyclic|(no|not contain( any)?) cycles?)",
        Graph("directed acyclic"),
    ),
    (r"connected|(reach|reachable from) (any|every|all) other \w+", Graph("connected")),
    (r"((no|not contain( any)?|without|or|and) )+self[- ]?(loops?|edges?)", NoLoops),
    (
        r"((no|not contain( any)?|without|or|and) )+(repeated|duplicated?|multiple|parallel) (edges|roads|connections|highways|flights)|at most one \w+ (between|connecting) (any|every|each) (two|pair of) \w+|simple",
        Graph(""),
    ),
    (
        r"(sorted and )?(possibly )?rotated( at some pivot| between 1 and n times)?",
        Order("rotated"),
    ),
    (r"strictly (increasing|ascending)", Increasing),
    (r"strictly (decreasing|descending)", Decreasing),
    (r"non-? ?decreasing", Order("sorted")),
    (r"non-? ?increasing|descending|decreasing", Order("non-increasing")),
    (r"ascending|increasing", Order("sorted")),
    (r"permutation|exactly once", Permutation),
    (
        r"unique|distinct|different|(no|not (contain|have)( any)?|without) (duplicate|repeat)\w*|at most (once|one time)",
        Distinct,
    ),
    (r"even", Sieve("even")),
    (r"odd", Sieve("odd")),
    (r"prime", Sieve("prime")),
    (
        r"(no|not (contain|have)( any)?|without( any)?) leading zero(e?s)?( except for (the )?(zero|number 0|0)( itself)?)?",
        Condition("(first(@) != '0' or len(@) = 1)"),
    ),
    (
        r"(no|not (contain|have)( any)?|without( any)?) leading (or|and|nor) trailing spaces?|not (begin|start) or end with a space",
        Condition("first(@) != ' ' and last(@) != ' '"),
    ),
    (
        r"separated by (a single|single|exactly one|one) spaces?",
        Condition("all(@ != ' ' or prev(@) != ' ')"),
    ),
    (r"(valid|balanced) parenthes[ei]s", Order("balanced")),
    (r"palindrom(e|ic)", Order("palindromic")),
    (r"non-?empty|not empty", NotEmpty),
    (r"(same|equal) lengths?", SameLength),
    (r"sorted", Order("")),
];

const FILLER: &str = "a all always an and appear appears are array arrays be both by character \
    characters consist consists contain contains does do each element elements entries every from \
    given graph has have in input integer integers is it its letters linked list lists node nodes \
    number numbers occur occurs of only order pair pairs pairwise point points string strings that \
    the their there tree trees undirected valid value values will with word words coordinates \
    other must edges mutually row rows";

/// The properties that a sentence names, and the sentence without their phrases.
pub fn taken_from(sentence: &str) -> (Vec<Property>, String) {
    static PATTERNS: LazyLock<[Regex; PHRASES.len()]> = LazyLock::new(|| {
        PHRASES.map(|(words, _)| Regex::new(&format!(r"(?i)\b(?:{words})\b")).expect("a pattern"))
    });
    let mut properties = Vec::new();
    let mut rest = sentence.to_owned();
    for (pattern, (_, property)) in PATTERNS.iter().zip(PHRASES) {
        if pattern.is_match(&rest) {
            rest = pattern.replace_all(&rest, " ").into();
            properties.push(property);
        }
    }
    (properties, rest)
}

pub fn is_filler(word: &str) -> bool {
    FILLER.split_whitespace().any(|filler| filler.eq_ignore_ascii_case(word))
}
