//! The reference: no search, only the geometry of each pair of people.
//!
//! Two people at most two steps apart can only walk inside the rectangle that they span. They are
//! shielded when that rectangle has other cells and all of those are partitions.
//!
//! Takes any rectangle. O(cells + people²) time and O(people) space for a room.

pub fn solution(places: &[Vec<String>]) -> Vec<i32> {
    places.iter().map(|room| i32::from(is_safe(room))).collect()
}

fn is_safe(room: &[String]) -> bool {
    let mut people = Vec::new();
    for (row, seats) in room.iter().enumerate() {
        people.extend(seats.match_indices('P').map(|(column, _)| (row, column)));
    }
    people
        .iter()
        .enumerate()
        .all(|(index, &first)| people[..index].iter().all(|&second| !meet(room, first, second)))
}

fn meet(room: &[String], first: (usize, usize), second: (usize, usize)) -> bool {
    let open = |row: usize, column: usize| room[row].as_bytes()[column] != b'X';
    match (first.0.abs_diff(second.0), first.1.abs_diff(second.1)) {
        (0, 1) | (1, 0) => true,
        (0, 2) | (2, 0) => open((first.0 + second.0) / 2, (first.1 + second.1) / 2),
        (1, 1) => open(first.0, second.1) || open(second.0, first.1),
        _ => false,
    }
}
