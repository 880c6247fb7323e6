//! Programmers 62050, 지형 이동 (crossing terrain).
//!
//! `land` is N x N heights, with N in 4..=300; heights and `height` are in 1..=10000. A step to a
//! side neighbour is free if the two differ by at most `height`. Otherwise it needs a ladder, which
//! costs the difference. The answer is the least total cost that makes every cell reachable.

pub mod buckets;
pub mod kruskal;
pub mod prim;
