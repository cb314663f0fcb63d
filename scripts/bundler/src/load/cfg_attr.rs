//! Unfolds `cfg_attr`, `cfg_if!`, `cfg_select!` and procedural macros, so that later passes meet plain code.

use crate::syntax::cfg::{Config, split_at_commas};
use crate::syntax::edits::Edits;
use crate::syntax::tokens::{Tokens, from_stream, range_of};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// The text with one layer unfolded, or `None` if there is none left to unfold.
pub fn unfold(text: &str, file: &syn::File, config: &Config, procedural: Expand) -> Option<String> {
    let mut unfolder = Unfolder {
        procedural,
        config,
        edits: Edits::new(text),
    };
    unfolder.visit_file(file);
    (!unfolder.edits.is_empty()).then(|| unfolder.edits.apply())
}

/// The predicate and the attributes of a `cfg_attr`, as one list.
pub fn arguments(attribute: &syn::Attribute) -> Option<Tokens> {
    let list = attribute.meta.require_list().ok()?;
    list.path
        .is_ident("cfg_attr")
        .then(|| from_stream(list.tokens.clone()))
}

type Expand<'a> = &'a dyn Fn(&syn::Macro) -> Option<String>;

struct Unfolder<'a> {
    procedural: Expand<'a>,
    config: &'a Config,
    edits: Edits<'a>,
}

impl Unfolder<'_> {
    /// `fit` makes the resulting code suit the place of the call, which is all of `node`.
    fn unfold_call(&mut self, node: &impl Spanned, call: &syn::Macro, fit: fn(&str) -> String) {
        let chosen = || super::cfg_select::chosen(call, self.edits.text(), self.config);
        if let Some(code) = chosen().map(String::from).or_else(|| (self.procedural)(call))
            && let range = node.span().byte_range()
            // An attribute would come to stand on the first item alone.
            && range.start == call.span().byte_range().start
        {
            self.edits.replace(range, fit(&code));
        }
    }
}

impl Visit<'_> for Unfolder<'_> {
    fn visit_expr_macro(&mut self, call: &syn::ExprMacro) {
        self.unfold_call(call, &call.mac, |code| format!("({code})"));
        visit::visit_expr_macro(self, call);
    }

    fn visit_stmt_macro(&mut self, call: &syn::StmtMacro) {
        let fit: fn(&str) -> String = match call.semi_token {
            Some(_) => |code| format!("{code};"),
            None => |code| match syn::parse_str::<syn::Expr>(code) {
                Ok(_) => format!("{{{code}}}"),
                Err(_) => code.into(),
            },
        };
        self.unfold_call(call, &call.mac, fit);
        visit::visit_stmt_macro(self, call);
    }

    fn visit_impl_item_macro(&mut self, call: &syn::ImplItemMacro) {
        self.unfold_call(call, &call.mac, str::to_owned);
        visit::visit_impl_item_macro(self, call);
    }

    fn visit_trait_item_macro(&mut self, call: &syn::TraitItemMacro) {
        self.unfold_call(call, &call.mac, str::to_owned);
        visit::visit_trait_item_macro(self, call);
    }

    fn visit_type_macro(&mut self, call: &syn::TypeMacro) {
        self.unfold_call(call, &call.mac, str::to_owned);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let Some(arguments) = arguments(attribute) else {
            return;
        };
        let mut parts = split_at_commas(&arguments);
        if parts.next().and_then(|it| self.config.decide(it).known()) == Some(true) {
            let bang = if matches!(attribute.style, syn::AttrStyle::Outer) {
                ""
            } else {
                "!"
            };
            let plain =
                parts.map(|part| format!("#{bang}[{}]", &self.edits.text()[range_of(part)]));
            let plain = plain.collect::<Vec<_>>().join(" ");
            self.edits.replace(attribute.span().byte_range(), plain);
        }
    }

    fn visit_item_macro(&mut self, call: &syn::ItemMacro) {
        super::cfg_if::unfold(call, &mut self.edits);
        self.unfold_call(call, &call.mac, str::to_owned);
        visit::visit_item_macro(self, call);
    }

    /// A module whose file depends on the target becomes one module for each case.
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        for attribute in module.attrs.iter().filter(|_| module.content.is_none()) {
            let Some(arguments) = arguments(attribute) else {
                continue;
            };
            if let [predicate, path] = split_at_commas(&arguments).collect::<Vec<_>>()[..]
                && path[0].word() == "path"
                && let predicate = self.config.decide(predicate)
                && predicate.known().is_none()
            {
                let (whole, own) = (module.span().byte_range(), attribute.span().byte_range());
                let text = self.edits.text();
                let rest = [&text[whole.start..own.start], &text[own.end..whole.end]].concat();
                let path = &text[range_of(path)];
                let cases = format!(
                    "#[cfg({predicate})] #[{path}] {rest}\n#[cfg(not({predicate}))] {rest}"
                );
                return self.edits.replace(whole, cases);
            }
        }
        visit::visit_item_mod(self, module);
    }
}
