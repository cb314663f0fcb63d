//! Why a command did not succeed, and the exit status that goes with that.

/// It is no `std::error::Error`, so `?` cannot turn a refusal into an error of another kind.
pub enum Failure {
    /// A case or a submission failed, and that has been shown.
    Shown,
    /// A program, a bundle, a download or a submission was turned down.
    Refused(String),
    /// Wrong usage or set-up.
    Setup(anyhow::Error),
    Interrupted,
}

impl Failure {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Shown | Self::Refused(_) => 1,
            Self::Setup(_) => 2,
            Self::Interrupted => 130,
        }
    }

    pub fn report(&self) {
        match self {
            Self::Shown | Self::Interrupted => {}
            Self::Refused(reason) => crate::terminal::error(reason),
            Self::Setup(error) => crate::terminal::error(error),
        }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Setup(error.into())
    }
}
