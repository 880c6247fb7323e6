//! Programmers 81302, 거리두기 확인하기 (checking social distance).
//!
//! There are five rooms of 5 x 5 cells: `P` is a person, `O` an empty table and `X` a partition.
//! A room scores 0 if a walk of at most two side steps that enters no partition joins two people,
//! and 1 otherwise.

pub mod bfs;
pub mod bfs_shared_visited;
pub mod bitboard;
pub mod dfs;
pub mod pairs;
