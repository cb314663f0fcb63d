//! The tokens of a formula in TeX.

use regex_lite::Regex;
use std::sync::LazyLock;

/// More is no constraint, and keeps the parser's recursion shallow.
const MOST_TOKENS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    In,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(i128),
    Name(String),
    /// As from `\texttt{Yes}`.
    Word(String),
    Relation(Relation),
    /// An operator or a bracket in its plain spelling, or a command that is not known.
    Sign(String),
}

/// A plain spelling, and those that mean the same.
const SPELLINGS: [&str; 21] = [
    r"<= \le \leq \leqq \leqslant ≤ ≦ ⩽",
    r">= \ge \geq \geqq \geqslant ≥ ≧",
    r"!= \ne \neq ≠",
    r"< \lt ＜",
    r"> \gt",
    r"* \times \cdot × · ⋅",
    r"- − –",
    r"... \dots \ldots \cdots \vdots \ddots \dotsc \dotsb … ⋯ ⋮ : ：",
    r"| \vert \lvert \rvert \mid",
    r"\{ \lbrace",
    r"\} \rbrace",
    r"( \lfloor \lparen",
    r") \rfloor \rparen",
    r"\frac \dfrac \tfrac",
    r"\min min",
    r"\max max",
    r"l \ell",
    r"alpha \alpha",
    r"beta \beta",
    r"gamma \gamma",
    r", ，",
];
const LOOKS: &str = r"\left \right \big \Big \bigl \bigr \Bigl \Bigr \displaystyle \textstyle \limits \quad \qquad \, \; \: \! \ ~
    \rm \it \bf \mathrm \mathit \mathbf \text \textrm \textit \textbf \operatorname \boldsymbol \mathsf \mathcal .";

/// Each token's plain spelling. What only changes the look is left out.
pub fn spellings(tex: &str) -> Vec<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let whole = r"\\(?:hspace|color|textcolor) ?\{[^}]*\}|\\not ?=|\\(?:texttt|mathtt|tt) ?\{(?:\\.|[^}])*\}|\.\.+|[<>!]=";
        let number = r"[0-9]+(?:(?:\\[, ] ?|\{,\}|~)[0-9]{3}|,000)*(?:\.[0-9]+)?";
        Regex::new(&format!(
            r"{whole}|{number}|_ *[A-Za-z]|\\[A-Za-z]+|\\.|[A-Za-z]+'*|\S"
        ))
        .unwrap()
    });
    let mut all = Vec::new();
    for token in TOKEN.find_iter(tex).map(|it| it.as_str().trim_end()) {
        let mut plain = SPELLINGS
            .iter()
            .filter(|it| it.split(' ').any(|it| it == token));
        match token {
            _ if [r"\hspace", r"\color", r"\textcolor"]
                .iter()
                .any(|it| token.starts_with(it))
                || LOOKS.split_whitespace().any(|it| it == token) => {}
            _ if token.starts_with(r"\not") && token.ends_with('=') => all.push("!=".into()),
            _ if token.starts_with("..") => all.push("...".into()),
            _ if token.len() > 1 && token.starts_with('_') => {
                all.extend(["_", token[1..].trim()].map(String::from))
            }
            _ => all.push(
                plain
                    .next()
                    .and_then(|it| it.split(' ').next())
                    .unwrap_or(token)
                    .into(),
            ),
        }
    }
    all
}

pub fn of(tex: &str) -> Option<Vec<Token>> {
    let tokens = Vec::from_iter(spellings(tex).into_iter().map(Token::of));
    (tokens.len() <= MOST_TOKENS).then_some(tokens)
}

impl Token {
    pub fn of(spelling: String) -> Self {
        use Relation::*;
        let relations = [
            ("<", Less),
            ("<=", AtMost),
            ("=", Equal),
            ("!=", Unequal),
            (">=", AtLeast),
            (">", Greater),
            (r"\in", In),
        ];
        let number = || spelling.replace(|c| r"\, {}~".contains(c), "").parse();
        if let Some(&(_, relation)) = relations.iter().find(|it| it.0 == spelling) {
            Self::Relation(relation)
        } else if spelling.starts_with(|c: char| c.is_ascii_alphabetic()) {
            Self::Name(spelling)
        } else if let (true, Ok(number)) =
            (spelling.starts_with(|c: char| c.is_ascii_digit()), number())
        {
            Self::Number(number)
        } else if let Some((_, word)) = spelling.split_once('{').filter(|it| it.0.contains("tt")) {
            Self::Word(
                word.strip_suffix('}')
                    .unwrap_or(word)
                    .replace('\\', "")
                    .trim()
                    .into(),
            )
        } else {
            Self::Sign(spelling)
        }
    }

    pub fn is(&self, sign: &str) -> bool {
        matches!(self, Self::Sign(it) if it == sign)
    }
}
