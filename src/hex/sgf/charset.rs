//! The encoding that a record names with `CA`. Only the feature `charsets` knows any.

#[derive(Clone, Copy)]
pub enum Charset {
    Unknown,
    #[cfg(feature = "charsets")]
    Known(&'static encoding_rs::Encoding),
}

#[cfg_attr(not(feature = "charsets"), allow(unused_variables))]
impl Charset {
    pub fn named(name: &[u8]) -> Self {
        #[cfg(feature = "charsets")]
        if let Some(encoding) = encoding_rs::Encoding::for_label(name) {
            if encoding.is_ascii_compatible() {
                return Self::Known(encoding);
            }
        }
        Self::Unknown
    }

    /// Whether the ASCII byte `next` is no character of its own after `text`.
    pub fn joins(self, text: &[u8], next: u8) -> Option<bool> {
        match self {
            Self::Unknown => None,
            #[cfg(feature = "charsets")]
            Self::Known(encoding) => {
                let bytes = [text, &[next]].concat();
                let (decoded, _) = encoding.decode_without_bom_handling(&bytes);
                Some(!decoded.ends_with(char::from(next)))
            }
        }
    }
}
