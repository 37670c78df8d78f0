//! The algorithms that the page has words for. A run may lack any of them, and may have others.

use dicesum_growth::Class;

use super::evidence::Doubling;
use super::{Cause, Contest, Study, Timing};
use crate::results::{Numbers, Series};

#[derive(Clone, Copy)]
pub(crate) enum Known {
    Naive,
    Memo,
    Rolling,
    FullTable,
    Window,
    WindowUnmirrored,
    Parallel,
    Fft,
    FftByHand,
    Recurrence,
    Tuned,
}

impl Known {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Memo => "memo",
            Self::Rolling => "rolling",
            Self::FullTable => "full-table",
            Self::Window => "window",
            Self::WindowUnmirrored => "window-unmirrored",
            Self::Parallel => "parallel",
            Self::Fft => "fft",
            Self::FftByHand => "fft-by-hand",
            Self::Recurrence => "recurrence",
            Self::Tuned => "tuned",
        }
    }

    /// Its times in floats.
    pub(in crate::page) fn timing<'s, 'a>(self, study: &'s Study<'a>) -> Option<&'s Timing<'a>> {
        study.timing(self.name(), Numbers::Float)
    }

    /// Its times in exact numbers.
    pub(in crate::page) fn exact<'s, 'a>(self, study: &'s Study<'a>) -> Option<&'s Timing<'a>> {
        study.timing(self.name(), Numbers::Exact)
    }

    /// Its times in floats, if its counts show `class`.
    pub(in crate::page) fn in_class<'a>(
        self,
        class: Class,
        study: &'a Study<'a>,
    ) -> Option<&'a Timing<'a>> {
        self.doubling(class, study).and(self.timing(study))
    }

    /// Its times in floats as the faces grow.
    pub(in crate::page) fn by_faces<'a>(self, study: &Study<'a>) -> Option<&'a Series> {
        let mut all = study.results.by_faces.iter();
        all.find(|it| it.algorithm == self.name() && it.numbers == Numbers::Float)
    }

    pub(in crate::page) fn against<'a>(
        self,
        rival: Self,
        study: &Study<'a>,
    ) -> Option<Contest<'a>> {
        study.contest(self.name(), rival.name(), Numbers::Float)
    }

    /// The last doubling of the dice that was counted, if it and the counts in floats show `class`.
    pub(in crate::page) fn doubling<'a>(
        self,
        class: Class,
        study: &Study<'a>,
    ) -> Option<Doubling<'a>> {
        let timing = self.timing(study)?;
        let mut doubling = Doubling::showing(timing, class)?;
        if let Some(Cause::Control { cause, .. }) = study.cause(timing) {
            doubling.cause = Some(cause);
        }
        Some(doubling)
    }
}
