//! One line of Korean constraints, as the clauses that the English readers know.

use super::rewritten;
use base::text::regex;
use regex_lite::{Captures, Regex};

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
    text.chars().any(|letter| ('가'..='힣').contains(&letter))
}

/// One to a line. A new subject starts a new sentence, so that its bounds are not the last one's.
pub fn sentences(line: &str) -> String {
    let joint = regex!(r"([가-힣][며고]),? +([A-Za-z][\w\[\]]*(?:의 [가-힣]+)?[은는] )");
    joint.replace_all(line.trim(), "$1\n$2").replace("다. ", "다.\n")
}

/// Whatever is left that might say more stays as a clause in Korean, which no reader takes.
pub fn clauses(line: &str) -> Vec<String> {
    let text = rewritten(line, &NAMES);
    let text = regex!(r",? *\w+[은는] (자연수|정수)$").replace(&text, |found: &Captures| {
        if found[0].starts_with(',') { String::new() } else { found[0].to_owned() }
    });
    let formula = text.rsplit(':').next().unwrap_or_default().trim();
    if formula.contains(['<', '=']) && !regex!(r"[은는] ").is_match(formula) {
        return vec![regex!(r"([가-힣]) ([가-힣])").replace_all(formula, "${1}_$2").into()];
    }
    let sentence =
        regex!(r"^(?:[가-힣 ]+ )?([A-Za-z][\w\[\]., ]*?)\s*(?:에는|에|은|는|가|이|:) (.*)$");
    let Some(found) = sentence.captures(&text) else { return vec![text.into()] };
    let subject = &found[1];
    let predicate = &found[2];
    let mut sentence = Sentence {
        subject: subject.into(),
        predicate,
        rest: predicate.into(),
        clauses: Vec::new(),
    };
    let whole = subject.replace(".length", "");
    sentence.read_row();
    sentence.read_bounds();
    sentence.read_properties(&whole);
    if sentence.clauses.is_empty() {
        sentence.read_choices(&whole);
    }
    let filler = regex!(
        r"형태|형식|문자 |둘|정수형?|\d차원|배열|문자열|알파벳|영어|영문자?|이루어[져진]|구성[되된]어?|정렬[되된]어?|상태|또는|혹은|중 하나|각각|모두|항상|주어집|가집|습?니다|있|값|[이인의을를은는로으만며고와과입영개,.() ]"
    );
    if !filler.replace_all(&sentence.rest, "").is_empty() {
        sentence.clauses.push(line.into());
    }
    sentence.clauses
}

struct Sentence<'a> {
    subject: String,
    predicate: &'a str,
    /// What is still unread of the predicate.
    rest: String,
    clauses: Vec<String>,
}

impl Sentence<'_> {
    /// Removes every match, and gives the groups of each.
    fn take(&mut self, pattern: &Regex) -> Vec<Vec<String>> {
        let groups = |found: Captures| {
            found.iter().map(|group| group.map_or("", |group| group.as_str()).to_owned()).collect()
        };
        let all = pattern.captures_iter(&self.rest).map(groups).collect();
        self.rest = pattern.replace_all(&self.rest, " ").into();
        all
    }

    fn takes(&mut self, pattern: &Regex) -> bool {
        !self.take(pattern).is_empty()
    }

    fn say(&mut self, words: &str) {
        self.clauses.push(format!("{} {words}", self.subject));
    }

    /// `[x, y] 형태`
    fn read_row(&mut self) {
        if let [row] = &self.take(regex!(r"\[[^\[\]]+,[^\[\]]+\]"))[..] {
            let list = match self.subject.ends_with("[j]") {
                true => self.subject.replace("[j]", ""),
                false => self.subject.clone(),
            };
            self.clauses.push(format!("{list} = {}", row[0]));
        }
    }

    fn read_bounds(&mut self) {
        if self.takes(regex!(r"^(길이|크기)가? ")) || self.predicate.contains("자리 이") {
            self.subject = self.subject.replace(", ", ".length, ") + ".length";
        }
        let bounds = self.take(regex!(
            r"([-\w(][-+*/^\w.,()\[\] ]*?) ?(?:개|명|자리|자|글자)? ?(이상|이하|미만|초과|보다 크거나 같|보다 작거나 같|보다 크|보다 큰|보다 작|[을를] 넘지 않|[와과,] 같)"
        ));
        for found in &bounds {
            let sign = match found[2].as_str() {
                "이상" | "보다 크거나 같" => ">=",
                "초과" | "보다 크" | "보다 큰" => ">",
                "미만" | "보다 작" => "<",
                words if words.ends_with(" 같") && !words.starts_with('보') => "==",
                _ => "<=",
            };
            self.say(&format!("{sign} {}", found[1].trim()));
        }
        if self.takes(regex!("자연수|양의 정수"))
            && !self.clauses.iter().any(|clause| clause.contains('>'))
        {
            self.say(">= 1");
        }
        if self.subject.ends_with(".length") && bounds.is_empty() {
            for exact in self.take(regex!(r"^\s*([-\w][-+*\w. ]*)(?:인|로|$)")) {
                self.say(&format!("== {}", exact[1]));
            }
        }
    }

    /// `whole` is the subject itself, where that is a length.
    fn read_properties(&mut self, whole: &str) {
        for (pattern, english) in [
            (regex!(r"중복[가-힣 ]*?(없|않)|서로 다[릅른르]|모두 다[릅른르]|유일"), "distinct"),
            (regex!("오름차순"), "sorted"),
            (regex!("내림차순"), "descending"),
        ] {
            if self.takes(pattern) {
                self.clauses.push(format!("{whole} is {english}"));
            }
        }
        for (pattern, english) in [(regex!("짝수"), "is even"), (regex!("홀수"), "is odd")] {
            if self.takes(pattern) {
                self.say(english);
            }
        }
    }

    /// The letters that it is made of, or the values that it is one of.
    fn read_choices(&mut self, whole: &str) {
        let predicate = self.predicate;
        let is_made_of = regex!("이루어|구성|만 ").is_match(predicate);
        let is_listing = is_made_of || regex!("또는|혹은|중 하나").is_match(predicate);
        if !is_listing || regex!("없|않|형태|형식").is_match(predicate) {
            return;
        }
        let named =
            LETTERS.iter().filter(|letters| predicate.contains(letters.0)).map(|letters| letters.1);
        let listed = self.take(regex!(r#""[^"]+"|'[^']+'|-?\w+"#));
        let mut items: Vec<&str> =
            named.chain(listed.iter().map(|groups| groups[0].as_str())).collect();
        items.extend(regex!("알파벳|영문").is_match(predicate).then_some("English letters"));
        self.take(regex!("대?소문자|대문자|숫자|공백"));
        let verb = if is_made_of { "consists of" } else { "is" };
        self.clauses.push(format!("{whole} {verb} {}", items.join(", ")));
    }
}
