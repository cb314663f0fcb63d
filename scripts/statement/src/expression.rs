//! Arithmetic on an input's variables.

/// Of a variable. They are numbered in the order in which they are read.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Least,
    Most,
}

impl Operator {
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Least => Some(left.min(right)),
            Self::Most => Some(left.max(right)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i128),
    /// Of a word, its length.
    Variable(Id),
    Binary(Box<Expression>, Operator, Box<Expression>),
}

/// The least and the most that a value can be.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub fn of(value: i128) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        if operator == Operator::Remainder {
            return Self {
                low: self.low.clamp(-right.high.max(0), 0),
                high: right.high,
            };
        }
        let corners =
            [self.low, self.high].map(|a| [right.low, right.high].map(|b| operator.apply(a, b)));
        let corners = corners
            .into_iter()
            .flatten()
            .map(|it| Self::of(it.unwrap_or(i128::MAX)));
        corners.reduce(Self::and).unwrap_or(self)
    }
}

impl Expression {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        match (operator, &right) {
            (Operator::Add, &Self::Number(number)) => self.plus(number),
            (Operator::Subtract, &Self::Number(number)) => self.plus(number.saturating_neg()),
            _ => Self::Binary(Box::new(self), operator, Box::new(right)),
        }
    }

    pub fn plus(&self, number: i128) -> Self {
        let (rest, offset) = self.without_offset();
        match (rest, offset.saturating_add(number)) {
            (None, sum) => Self::Number(sum),
            (Some(rest), 0) => rest.clone(),
            (Some(rest), sum) => Self::Binary(
                Box::new(rest.clone()),
                Operator::Add,
                Box::new(Self::Number(sum)),
            ),
        }
    }

    /// Takes `n - 1` apart.
    pub fn without_offset(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(number) => (None, *number),
            Self::Binary(rest, Operator::Add, right) => match **right {
                Self::Number(number) => (Some(rest), number),
                _ => (Some(self), 0),
            },
            _ => (Some(self), 0),
        }
    }

    /// Itself, and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(left, _, right) => [vec![self], left.parts(), right.parts()].concat(),
            _ => vec![self],
        }
    }

    /// The values that are worked out on the way. The -1 of `n - 1` is none.
    pub fn steps(&self) -> Vec<&Self> {
        match (self, self.without_offset().0) {
            (Self::Binary(..), Some(rest)) if rest != self => [vec![self], rest.steps()].concat(),
            (Self::Binary(left, _, right), _) => [vec![self], left.steps(), right.steps()].concat(),
            _ => vec![self],
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = Id> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Variable(id) => Some(*id),
            _ => None,
        })
    }

    pub fn mentions(&self, id: Id) -> bool {
        self.variables().any(|it| it == id)
    }

    pub fn has(&self, wanted: Operator) -> bool {
        self.parts()
            .iter()
            .any(|it| matches!(it, Self::Binary(_, operator, _) if *operator == wanted))
    }

    pub fn value(&self, values: &[i128]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(id) => values.get(*id).copied(),
            Self::Binary(left, operator, right) => {
                operator.apply(left.value(values)?, right.value(values)?)
            }
        }
    }
}
