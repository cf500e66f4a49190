//! Values as a run of numbers, which the `Cursor` of `cursor.ts` reads.

use quarrel::glam::DVec3;

use crate::ids::Id;

pub(crate) trait Pack: Copy {
    fn pack(self, numbers: &mut Vec<f64>);
}

macro_rules! packs {
    ($($({$($generics:tt)*})? $type:ty: |$it:ident, $numbers:ident| $body:expr;)*) => {$(
        impl$(<$($generics)*>)? Pack for $type {
            #[inline]
            fn pack(self, $numbers: &mut Vec<f64>) {
                let $it = self;
                $body
            }
        }
    )*};
}

packs! {
    f64: |it, numbers| numbers.push(it);
    bool: |it, numbers| numbers.push(it.into());
    u32: |it, numbers| numbers.push(it.into());
    u64: |it, numbers| numbers.push(it as f64);
    usize: |it, numbers| numbers.push(it as f64);
    [f64; 2]: |it, numbers| numbers.extend(it);
    DVec3: |it, numbers| numbers.extend(it.to_array());
    &[u64]: |it, numbers| numbers.extend([it.len() as u64].iter().chain(it).map(|&it| it as f64));
    {T: Id} T: |it, numbers| numbers.push(it.number());
    {T: Pack} Option<T>: |it, numbers| if let Some(it) = it { it.pack(numbers) } else { numbers.push(f64::NAN) };
}
