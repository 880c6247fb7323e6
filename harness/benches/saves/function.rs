pub fn solution(mut numbers: Vec<i32>) -> i32 {
    numbers.sort();
    numbers[0]
}
