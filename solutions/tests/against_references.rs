use fastrand::Rng;
use solutions::{distancing, terrain};

fn random_room(rng: &mut Rng, rows: usize, columns: usize) -> Vec<String> {
    let (people, partitions) = (rng.u32(1..30), rng.u32(0..70));
    let mut seat = || match rng.u32(0..100) {
        roll if roll < people => 'P',
        roll if roll < people + partitions => 'X',
        _ => 'O',
    };
    (0..rows).map(|_| (0..columns).map(|_| seat()).collect()).collect()
}

#[test]
fn distancing_solutions_agree_with_pairs_on_any_rectangle() {
    let mut rng = Rng::with_seed(1);
    let mut safe = 0;
    for _ in 0..30_000 {
        let (rows, columns) = (rng.usize(0..=8), rng.usize(0..=7));
        let places = [random_room(&mut rng, rows, columns)];
        let expected = distancing::pairs::solution(&places);
        assert_eq!(distancing::bfs::solution(&places), expected, "{places:?}");
        assert_eq!(distancing::dfs::solution(&places), expected, "{places:?}");
        assert_eq!(distancing::bitboard::solution(&places), expected, "{places:?}");
        safe += expected[0];
    }
    assert!((5_000..25_000).contains(&safe), "both answers must be common, but {safe} were safe");
}

#[test]
fn the_published_search_misses_exactly_nine_rooms_of_three_people() {
    let mut missed = 0;
    for people in (0u32..1 << 25).filter(|mask| mask.count_ones() == 3) {
        let seat = |cell: u32| if people >> cell & 1 == 1 { 'P' } else { 'O' };
        let places = [(0..5).map(|row| (0..5).map(|x| seat(5 * row + x)).collect()).collect()];
        let published = distancing::bfs_shared_visited::solution(&places);
        if published != distancing::pairs::solution(&places) {
            assert_eq!(published, [1]);
            missed += 1;
        }
    }
    assert_eq!(missed, 9);
}

#[test]
fn terrain_solutions_agree_with_prim_on_any_rectangle() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10_000 {
        let (rows, columns) = (rng.usize(0..=9), rng.usize(0..=9));
        let highest = [2, 4, 20, 10_000][rng.usize(0..4)];
        let land: Vec<Vec<i32>> =
            (0..rows).map(|_| (0..columns).map(|_| rng.i32(1..=highest)).collect()).collect();
        let height = rng.i32(0..=highest / 3);
        let expected = terrain::prim::solution(&land, height);
        assert_eq!(terrain::kruskal::solution(&land, height), expected, "{land:?} {height}");
        assert_eq!(terrain::buckets::solution(&land, height), expected, "{land:?} {height}");
    }
}
