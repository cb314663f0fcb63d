//! What the first line of an impl names.

use crate::syntax::path::Path;
use crate::syntax::tokens::{Name, name_of};

/// The paths in `impl Trait<Arguments> for Type`.
pub struct Header {
    pub trait_path: Option<Path>,
    /// Its arguments do not count: inference can pick `Type<Unnamed>` from an impl alone.
    pub self_type: Option<Path>,
    /// For `impl From<Ours> for u64`, which has nothing else of ours.
    pub trait_arguments: Vec<Path>,
}

impl Header {
    pub fn type_name(&self) -> Option<&Name> {
        self.self_type.as_ref()?.name()
    }

    pub fn trait_name(&self) -> Option<&Name> {
        self.trait_path.as_ref()?.name()
    }

    pub fn of(item: &syn::ItemImpl) -> Self {
        let named = |syntax: &syn::Type| outermost(syntax, &item.generics);
        let trait_path = item.trait_.as_ref().map(|(_, path, _)| path);
        let mut trait_arguments = Vec::new();
        if let Some(syn::PathArguments::AngleBracketed(list)) =
            trait_path.and_then(|path| Some(&path.segments.last()?.arguments))
        {
            for argument in &list.args {
                if let syn::GenericArgument::Type(argument) = argument {
                    trait_arguments.extend(named(argument));
                }
            }
        }
        Self {
            trait_path: trait_path.map(Path::of),
            self_type: named(&item.self_ty),
            trait_arguments,
        }
    }
}

/// The path of a type, behind any references, unless it is one of `generics`.
pub fn outermost(syntax: &syn::Type, generics: &syn::Generics) -> Option<Path> {
    let is_parameter = |path: &Path| {
        generics
            .type_params()
            .any(|parameter| name_of(&parameter.ident) == path.segments[0])
    };
    match syntax {
        syn::Type::Path(named) if named.qself.is_none() => {
            Some(Path::of(&named.path)).filter(|path| !is_parameter(path))
        }
        syn::Type::Reference(reference) => outermost(&reference.elem, generics),
        syn::Type::Group(group) => outermost(&group.elem, generics),
        syn::Type::Paren(group) => outermost(&group.elem, generics),
        _ => None,
    }
}
