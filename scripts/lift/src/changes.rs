//! Finds the parts of an expression that may change a variable.

use crate::code::{Change, Code, Names};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr};

/// Any other method of a `mut` variable may change it.
#[rustfmt::skip]
const LOOKING: &[&str] = &[
    "abs", "as_bytes", "back", "bytes", "chars", "clone", "contains", "contains_key", "first", "front", "get",
    "into_iter", "is_empty", "iter", "join", "keys", "last", "len", "max", "min", "peek", "pow", "range",
    "to_string", "to_vec", "values", "windows",
];

struct Finder<'a> {
    mutable: &'a Names,
    statement: &'a dyn Fn(&Expr) -> Code,
    is_in_closure: bool,
    found: Vec<Change>,
}

/// `statement` makes one of a part.
pub fn changes_in(code: &Expr, mutable: &Names, statement: &dyn Fn(&Expr) -> Code) -> Vec<Change> {
    let mut finder = Finder {
        mutable,
        statement,
        is_in_closure: false,
        found: Vec::new(),
    };
    finder.visit_expr(code);
    finder.found
}

/// The expressions between a call's commas, if that is what it has.
pub fn arguments_of(call: &syn::Macro) -> Option<Vec<Expr>> {
    let list = syn::punctuated::Punctuated::<Expr, syn::Token![,]>::parse_terminated;
    Some(call.parse_body_with(list).ok()?.into_iter().collect())
}

/// The variable that a place is a part of.
fn root(place: &Expr) -> Option<String> {
    match place {
        Expr::Path(it) => Some(it.path.get_ident()?.to_string()),
        Expr::Field(it) => root(&it.base),
        Expr::Index(it) => root(&it.expr),
        Expr::Paren(it) => root(&it.expr),
        Expr::Unary(it) => root(&it.expr),
        Expr::MethodCall(it) if !LOOKING.contains(&&*it.method.to_string()) => root(&it.receiver),
        _ => None,
    }
}

fn lent(argument: &Expr) -> Option<&Expr> {
    match argument {
        Expr::Reference(it) if it.mutability.is_some() => Some(&it.expr),
        _ => None,
    }
}

fn assigns(operator: &BinOp) -> bool {
    use BinOp::*;
    matches!(
        operator,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, code: &Expr) {
        let mut is_followed = !self.is_in_closure;
        let places: Vec<&Expr> = match code {
            Expr::Assign(it) => match &*it.left {
                Expr::Tuple(tuple) => tuple.elems.iter().collect(),
                place => vec![place],
            },
            Expr::Binary(it) if assigns(&it.op) => vec![&it.left],
            Expr::Call(it) => it.args.iter().filter_map(lent).collect(),
            // Of `stack.pop().unwrap()`, only the first call stays.
            Expr::MethodCall(it) if it.method == "unwrap" || it.method == "expect" => Vec::new(),
            Expr::MethodCall(it) => {
                is_followed &= !it.method.to_string().ends_with("_mut");
                it.args.iter().filter_map(lent).chain([code]).collect()
            }
            Expr::Reference(_) => {
                is_followed = false;
                lent(code).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let variables = places.into_iter().filter_map(root);
        let variables = Vec::from_iter(variables.filter(|it| self.mutable.contains(it)));
        if variables.is_empty() {
            let was_in_closure = self.is_in_closure;
            self.is_in_closure |= matches!(code, Expr::Closure(_));
            visit::visit_expr(self, code);
            self.is_in_closure = was_in_closure;
            return;
        }
        // With those within it, as in `total += stack.pop().unwrap()`.
        let known = self.found.len();
        if let Expr::Assign(syn::ExprAssign { right, .. })
        | Expr::Binary(syn::ExprBinary { right, .. }) = code
        {
            self.visit_expr(right);
        } else if let Expr::MethodCall(call) = code {
            (call.args.iter().filter(|it| lent(it).is_none())).for_each(|it| self.visit_expr(it));
        }
        let inner = self
            .found
            .split_off(known)
            .into_iter()
            .map(|it| it.variable);
        let statement = is_followed.then(|| (self.statement)(code));
        let variables = Names::from_iter(variables.into_iter().chain(inner));
        self.found
            .extend(variables.into_iter().map(|variable| Change {
                variable,
                statement: statement.clone(),
            }));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        for argument in arguments_of(call).unwrap_or_default() {
            self.visit_expr(&argument);
        }
    }
}
