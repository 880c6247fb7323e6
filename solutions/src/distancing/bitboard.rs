//! A room as two 64-bit masks, tested in a dozen operations with no search.
//!
//! Two people meet exactly when they are side by side, or when some table has two people beside
//! it. Shifting the mask of people one step each way answers both for all cells at once. A row
//! takes eight bits, so a sideways shift falls into padding and not into the next row.
//!
//! O(cells) time to read a room, O(1) to test it.

/// # Panics
/// If a room has more than 8 rows or 7 columns.
pub fn solution(places: &[Vec<String>]) -> Vec<i32> {
    places.iter().map(|room| i32::from(is_safe(room))).collect()
}

fn is_safe(room: &[String]) -> bool {
    let (mut people, mut tables) = (0u64, 0u64);
    for (row, seats) in room.iter().enumerate() {
        assert!(row < 8 && seats.len() < 8, "a room must fit in 8 rows of 7 cells");
        for (column, seat) in seats.bytes().enumerate() {
            people |= u64::from(seat == b'P') << (8 * row + column);
            tables |= u64::from(seat == b'O') << (8 * row + column);
        }
    }
    let [left, right, above, below] = [people << 1, people >> 1, people << 8, people >> 8];
    let beside_two = (left & right) | (above & below) | ((left | right) & (above | below));
    (people & (left | above)) | (tables & beside_two) == 0
}
