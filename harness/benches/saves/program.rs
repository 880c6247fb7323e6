fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    numbers.sort();
    println!("{}", numbers[0]);
}
