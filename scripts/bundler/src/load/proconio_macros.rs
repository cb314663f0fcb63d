//! Writes out what proconio's two procedural macros do, as one file cannot hold such a macro.

use crate::graph::{CrateId, Graph, Role};
use crate::syntax::edits::Edits;
use crate::syntax::path::ends_in;
use syn::spanned::Spanned;

/// Whether this crate uses a proconio whose macros the judge will not run.
pub fn are_inlined_for(graph: &Graph, user: CrateId) -> bool {
    let mut within_reach = graph
        .ids()
        .filter(|&id| graph.sees(user, id))
        .map(|id| &graph[id]);
    within_reach
        .any(|krate| krate.package.name == "proconio-derive" && krate.role != Role::Provided)
}

/// Macros that are local to the function take the place of `print!` and `println!`, wherever
/// those stand: in a match arm, or within another macro.
const FASTOUT_START: &str = r"
    // #[fastout]: print through a buffer, which is flushed when this function ends.
    #[allow(unused_mut)]
    let mut __fastout = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($text:tt)*) => {{ use ::std::io::Write as _; ::std::write!(__fastout, $($text)*).unwrap(); }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        ($($text:tt)*) => {{ use ::std::io::Write as _; ::std::writeln!(__fastout, $($text)*).unwrap(); }};
    }
    let __result = {";
const FASTOUT_END: &str = "    };
    ::std::io::Write::flush(&mut __fastout).unwrap();
    __result
";

pub fn expand_fastout(attributes: &[syn::Attribute], body: &syn::Block, edits: &mut Edits) {
    if !take_attribute(attributes, "fastout", edits) {
        return;
    }
    let is_inner =
        |attribute: &&syn::Attribute| matches!(attribute.style, syn::AttrStyle::Inner(_));
    let opening = attributes
        .iter()
        .rfind(is_inner)
        .map_or(body.brace_token.span.open(), Spanned::span);
    edits.insert(opening.byte_range().end, FASTOUT_START);
    edits.insert(
        body.brace_token.span.close().byte_range().start,
        FASTOUT_END,
    );
}

/// Each field gets the type that its marker reads, and the struct reads its fields in order.
pub fn expand_derive_readable(item: &syn::ItemStruct, edits: &mut Edits) {
    if !take_attribute(&item.attrs, "derive_readable", edits) {
        return;
    }
    let text = edits.text();
    let mut fields = String::new();
    for (field, member) in item.fields.iter().zip(item.fields.members()) {
        let range = field.ty.span().byte_range();
        let reader = format!("<{} as proconio::source::Readable>", &text[range.clone()]);
        fields += &format!(
            "            {}: {reader}::read(source),\n",
            quote::quote!(#member)
        );
        edits.insert(range.start, "<");
        edits.insert(range.end, " as proconio::source::Readable>::Output");
    }
    let conditions = item
        .attrs
        .iter()
        .filter(|attribute| attribute.path().is_ident("cfg"));
    let conditions: String = conditions
        .map(|attribute| &text[attribute.span().byte_range()])
        .collect();
    let name = &item.ident;
    let implementation = format!(
        "
{conditions}impl proconio::source::Readable for {name} {{
    type Output = Self;
    fn read<__R: ::std::io::BufRead, __S: proconio::source::Source<__R>>(source: &mut __S) -> Self {{
        Self {{
{fields}        }}
    }}
}}"
    );
    edits.insert(item.span().byte_range().end, implementation);
}

fn take_attribute(attributes: &[syn::Attribute], name: &str, edits: &mut Edits) -> bool {
    let found = attributes.iter().find(|it| ends_in(it.path(), name));
    found
        .inspect(|attribute| edits.remove(attribute.span().byte_range()))
        .is_some()
}
