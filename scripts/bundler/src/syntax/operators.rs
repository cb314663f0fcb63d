//! The traits of std that operators call.

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("+", "Add"), ("-", "Sub"), ("*", "Mul"), ("/", "Div"), ("%", "Rem"), ("&", "BitAnd"),
    ("|", "BitOr"), ("^", "BitXor"), ("<<", "Shl"), (">>", "Shr"), ("-", "Neg"), ("!", "Not"),
    ("==", "PartialEq"), ("!=", "PartialEq"), ("<", "PartialOrd"), ("<=", "PartialOrd"),
    (">", "PartialOrd"), (">=", "PartialOrd"),
];

/// The traits behind an operator such as `+` or `+=`.
pub fn trait_names(operator: &str) -> impl Iterator<Item = String> {
    OPERATORS
        .iter()
        .filter_map(move |(symbol, name)| match operator.strip_prefix(symbol)? {
            "" => Some(name.to_string()),
            "=" => Some(format!("{name}Assign")),
            _ => None,
        })
}

/// Those of every operator that may stand in `code`.
pub fn traits_of_operators_in(code: &str) -> impl Iterator<Item = String> {
    let found = OPERATORS.iter().filter(|(symbol, _)| code.contains(symbol));
    found.flat_map(|(_, name)| [name.to_string(), format!("{name}Assign")])
}

pub fn is_operator_trait(name: &str) -> bool {
    let name = name.trim_end_matches("Assign");
    !name.starts_with("Partial") && OPERATORS.iter().any(|(_, known)| *known == name)
}
