//! One line of Korean constraints, as the clauses that the English readers know.

use super::rewritten;
use crate::base::text::regex;

super::rewrites! { NAMES:
    r"\s*(?:입니다|이다)?\.?$|^(?:단, ?|(?:그리고|또한|항상),? )+" => "",
    r" ?\([^()<=\d]*[가-힣][^()<=]*\)|0부터 9까지의 |전부 " => "",
    r"^문자열[은는] " => "strings는 ",
    r"([\w\]])의 (?:문자열|원소)들?([은는]) 모두" => "$1[i]$2",
    r"(?:정수 |문자열 )?(?:배열|문자열|리스트|행렬|정수|자연수) ([A-Za-z]\w*(?:의|[은는] ))" => "$1",
    r"([A-Za-z_]\w*) (?:배열|문자열|리스트)" => "$1",
    r"([\w\]])의? ?(?:행의? (?:길이|개수)|(?:원소|요소)의? (?:개수|수))" => "$1.length",
    r"([\w\]])의? ?열의? (?:길이|개수)" => "$1[i].length",
    r"([A-Za-z]\w*)의? ?(?:각 |모든 )?(?:원소|요소|행)들?(?:의? 값)?" => "$1[i]",
    r"([A-Za-z]\w*)(?:의|에 있는|에 담긴) (?:각|모든) [가-힣]+?([은는] |의 )" => "$1[i]$2",
    r"\]의? ?(?:각 |모든 )?(?:원소|요소)(?:의? 값)?" => "][j]",
    r"([A-Za-z]\w*|\])의? ?(?:길이|크기|자릿수)(?:\(\w\))?" => "$1.length",
    r"([\w\]])의 (?:범위|값)" => "$1",
    r"([\w\]])[와과] " => "$1, ",
    r"^(\w+), (\w+)\.length([은는]) 같" => "$1.length$3 $2.length, 같",
    r"^모든 " => "",
}

/// Each with its English.
const LETTERS: [(&str, &str); 5] = [
    ("소문자", "lowercase"),
    ("대문자", "uppercase"),
    ("대소문자", "uppercase"),
    ("숫자", "digits"),
    ("공백", "spaces"),
];

pub fn is_korean(text: &str) -> bool {
    text.chars().any(|it| ('가'..='힣').contains(&it))
}

/// One to a line. A new subject starts a new sentence, so that its bounds are not the last one's.
pub fn sentences(line: &str) -> String {
    let joint = regex!(r"([가-힣][며고]),? +([A-Za-z][\w\[\]]*(?:의 [가-힣]+)?[은는] )");
    joint.replace_all(line.trim(), "$1\n$2").replace("다. ", "다.\n")
}

/// Whatever is left that might say more stays as a clause in Korean, which no reader takes.
pub fn clauses(line: &str) -> Vec<String> {
    let text = rewritten(line, &NAMES);
    let text =
        regex!(r",? *\w+[은는] (자연수|정수)$").replace(&text, |it: &regex_lite::Captures| {
            if it[0].starts_with(',') { String::new() } else { it[0].to_owned() }
        });
    let formula = text.rsplit(':').next().unwrap_or_default().trim();
    if formula.contains(['<', '=']) && !regex!(r"[은는] ").is_match(formula) {
        return vec![regex!(r"([가-힣]) ([가-힣])").replace_all(formula, "${1}_$2").into()];
    }
    let sentence =
        regex!(r"^(?:[가-힣 ]+ )?([A-Za-z][\w\[\]., ]*?)\s*(?:에는|에|은|는|가|이|:) (.*)$");
    let Some(found) = sentence.captures(&text) else { return vec![text.into()] };
    let (mut subject, mut rest, mut clauses) =
        (found[1].to_owned(), found[2].to_owned(), Vec::new());
    let mut take = |pattern: &regex_lite::Regex| {
        let all = pattern.captures_iter(&rest);
        let groups = |it: regex_lite::Captures| {
            it.iter().map(|it| it.map_or("", |it| it.as_str()).to_owned()).collect()
        };
        let all: Vec<Vec<String>> = all.map(groups).collect();
        rest = pattern.replace_all(&rest, " ").into();
        all
    };
    let whole = subject.replace(".length", "");
    if let [row] = &take(regex!(r"\[[^\[\]]+,[^\[\]]+\]"))[..] {
        let subject =
            if subject.ends_with("[j]") { subject.replace("[j]", "") } else { subject.clone() };
        clauses.push(format!("{subject} = {}", row[0]));
    }
    if !take(regex!(r"^(길이|크기)가? ")).is_empty() || found[2].contains("자리 이") {
        subject =
            subject.split(", ").map(|it| format!("{it}.length")).collect::<Vec<_>>().join(", ");
    }
    let bound = regex!(
        r"([-\w(][-+*/^\w.,()\[\] ]*?) ?(?:개|명|자리|자|글자)? ?(이상|이하|미만|초과|보다 크거나 같|보다 작거나 같|보다 크|보다 큰|보다 작|[을를] 넘지 않|[와과,] 같)"
    );
    let bounds = take(bound);
    for found in &bounds {
        let sign = match found[2].as_str() {
            "이상" | "보다 크거나 같" => ">=",
            "초과" | "보다 크" | "보다 큰" => ">",
            "미만" | "보다 작" => "<",
            words if words.ends_with(" 같") && !words.starts_with('보') => "==",
            _ => "<=",
        };
        clauses.push(format!("{subject} {sign} {}", found[1].trim()));
    }
    if !take(regex!("자연수|양의 정수")).is_empty() && !clauses.iter().any(|it| it.contains('>'))
    {
        clauses.push(format!("{subject} >= 1"));
    }
    if subject.ends_with(".length") && bounds.is_empty() {
        let exact = take(regex!(r"^\s*([-\w][-+*\w. ]*)(?:인|로|$)"));
        clauses.extend(exact.iter().map(|it| format!("{subject} == {}", it[1])));
    }
    for (pattern, english) in [
        (regex!(r"중복[가-힣 ]*?(없|않)|서로 다[릅른르]|모두 다[릅른르]|유일"), "is distinct"),
        (regex!("오름차순"), "is sorted"),
        (regex!("내림차순"), "is descending"),
    ] {
        clauses.extend(take(pattern).first().map(|_| format!("{whole} {english}")));
    }
    for (pattern, english) in [(regex!("짝수"), "even"), (regex!("홀수"), "odd")] {
        clauses.extend(take(pattern).first().map(|_| format!("{subject} is {english}")));
    }
    let is_made_of = regex!("이루어|구성|만 ").is_match(&found[2]);
    let is_listing = is_made_of || regex!("또는|혹은|중 하나").is_match(&found[2]);
    if bounds.is_empty()
        && is_listing
        && clauses.is_empty()
        && !regex!("없|않|형태|형식").is_match(&found[2])
    {
        let named =
            LETTERS.iter().filter(|(word, _)| found[2].contains(word)).map(|it| it.1.to_owned());
        let listed = take(regex!(r#""[^"]+"|'[^']+'|-?\w+"#)).into_iter().map(|it| it[0].clone());
        let mut items: Vec<String> = named.chain(listed).collect();
        if regex!("알파벳|영문").is_match(&found[2]) {
            items.push("English letters".into());
        }
        take(regex!("대?소문자|대문자|숫자|공백"));
        clauses.push(format!(
            "{whole} {} {}",
            if is_made_of { "consists of" } else { "is" },
            items.join(", ")
        ));
    }
    let filler = regex!(
        r"형태|형식|문자 |둘|정수형?|\d차원|배열|문자열|알파벳|영어|영문자?|이루어[져진]|구성[되된]어?|정렬[되된]어?|상태|또는|혹은|중 하나|각각|모두|항상|주어집|가집|습?니다|있|값|[이인의을를은는로으만며고와과입영개,.() ]"
    );
    if !filler.replace_all(&rest, "").is_empty() {
        clauses.push(line.into());
    }
    clauses
}
