//! What one crate is flattened with.

use super::includes::Environment;
use crate::graph::{CrateId, Graph, Role};
use crate::syntax::cfg::Config;
use crate::syntax::tokens::{contains_word, tokens_of};

pub struct Job<'a> {
    pub graph: &'a Graph,
    pub id: CrateId,
    pub config: &'a Config,
    pub keep_docs: bool,
    pub environment: Environment<'a>,
    pub expander: Option<&'a dyn Expander>,
}

pub trait Expander {
    /// The output of a procedural macro of the crate `owner`.
    fn expand(&self, owner: CrateId, name: &str, arguments: &str) -> Option<String>;
}

impl Job<'_> {
    /// The output, if this calls a procedural macro by its crate's name, or by an import in this `file`.
    pub fn expand_procedural(
        &self,
        call: &syn::Macro,
        text: &str,
        file: &syn::File,
    ) -> Option<String> {
        let dependencies = self.graph[self.id].dependencies.iter();
        let mut owners = dependencies.filter(|&(_, &id)| {
            self.graph[id].target.is_proc_macro() && self.graph[id].role != Role::Provided
        });
        let name = call.path.segments.last()?.ident.to_string();
        let (_, &owner) = owners.find(|(krate, _)| match call.path.get_ident() {
            Some(_) => file.items.iter().any(|item| {
                let import = matches!(item, syn::Item::Use(_)).then(|| tokens_of(item));
                import.is_some_and(|it| {
                    contains_word(&it, krate)
                        && contains_word(&it, &name)
                        && !contains_word(&it, "as")
                })
            }),
            None => call.path.segments[0].ident == krate,
        })?;
        let brackets = call.delimiter.span().join().byte_range();
        self.expander?
            .expand(owner, &name, &text[brackets.start + 1..brackets.end - 1])
    }
}
