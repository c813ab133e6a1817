//! A distributed transform that has been checked, with the bricks of every rank.

use std::iter::zip;

use super::array::{Address, Array, RankBuffer};
use super::field::{Fields, Record, Space};
use super::region::{BATCH, DIMS, Index};
use crate::error::{Error, Result};
use crate::fft::problem::{
    Axis, Element, Format, Layout, Precision, Problem, Request, Side, Transform, check_rank,
};

#[derive(Clone, Debug)]
pub struct Job {
    pub transform: Transform,
    pub precision: Precision,
    pub in_place: bool,
    pub scale: f64,
    /// Of the real side, if there is one.
    pub shape: Index,
    pub input: Vec<Array>,
    pub output: Vec<Array>,
    /// Whether the first two axes are the digits of one, and so have twiddles between them.
    pub is_factored: bool,
}

/// What one rank has been told, checked as far as it can be without the others.
pub struct Share {
    pub problem: Problem,
    spaces: [Space; 2],
    /// `None` for a side that is one array, laid out as the problem says.
    bricks: [Option<Vec<Record>>; 2],
    current_device: usize,
}

impl Share {
    pub fn new(
        mut request: Request,
        fields: &Fields,
        devices: usize,
        current_device: usize,
    ) -> Result<Self> {
        let description = &mut request.description;
        let Fields { input, output, communicator } = fields;
        let fields = [input, output]
            .map(|bricks| (communicator.is_some() || !bricks.is_empty()).then_some(bricks));
        for (layout, field) in zip([&mut description.input, &mut description.output], &fields) {
            if field.is_none() {
                continue;
            }
            if layout.array_type.is_some_and(|array_type| array_type.format() == Format::Planar) {
                return Err(Error::ArrayType("a field cannot be planar".into()));
            }
            *layout = Layout { array_type: layout.array_type, ..Layout::default() };
        }
        check_rank(request.lengths.len())?;
        let problem = request.check()?;
        let spaces = spaces(&problem);
        let [input, output] = [0, 1]
            .map(|side| fields[side].map(|bricks| spaces[side].check(bricks, devices)).transpose());
        Ok(Self { problem, spaces, bricks: [input?, output?], current_device })
    }

    /// Fails unless all ranks were told the same. `gather` takes this rank's list, and gives theirs.
    pub fn compare(&self, gather: impl Fn(&[usize]) -> Result<Vec<Vec<usize>>>) -> Result<()> {
        let Problem { transform, precision, in_place, scale, ref axes, .. } = self.problem;
        let [x, y, z, batch] = shape(&self.problem);
        let terms = [
            ("transform type", transform as usize),
            ("precision", precision as usize),
            ("placement", in_place.into()),
            ("scale", scale.to_bits() as usize),
            ("number of dimensions", axes.len()),
            ("lengths", x),
            ("lengths", y),
            ("lengths", z),
            ("batch", batch),
            ("load callback", self.problem.callbacks[0].is_some().into()),
            ("store callback", self.problem.callbacks[1].is_some().into()),
        ];
        let all = gather(&terms.map(|(_, value)| value))?;
        for (rank, theirs) in all.iter().enumerate() {
            if let Some(term) = zip(&all[0], theirs).position(|(first, theirs)| first != theirs) {
                let (name, _) = terms[term];
                return Err(Error::Argument(format!("ranks 0 and {rank} disagree on the {name}")));
            }
        }
        Ok(())
    }

    /// `gather` takes this rank's bricks of one side, and gives every rank's.
    pub fn join(&self, gather: impl Fn(&[Record]) -> Result<Vec<Vec<Record>>>) -> Result<Job> {
        let [input, output] = [0, 1].map(|side| {
            let Some(bricks) = &self.bricks[side] else { return Ok(vec![self.whole_side(side)]) };
            let mut arrays = Vec::new();
            for (rank, bricks) in gather(bricks)?.iter().enumerate() {
                arrays.extend(bricks.iter().map(|brick| self.spaces[side].array(rank, brick)));
            }
            self.spaces[side].check_tiling(&arrays).map(|()| arrays)
        });
        let Problem { transform, precision, in_place, scale, .. } = self.problem;
        let (shape, input, output) = (shape(&self.problem), input?, output?);
        Ok(Job { transform, precision, in_place, scale, shape, input, output, is_factored: false })
    }

    /// A side with no field lies on the current device.
    pub fn whole_side(&self, side: usize) -> Array {
        let (problem, space) = (&self.problem, &self.spaces[side]);
        let stride = |axis: &Axis| [axis.input_stride, axis.output_stride][side];
        let strides: Vec<_> = problem.axes.iter().chain([&problem.batch]).map(stride).collect();
        let (lower, upper, strides) = ([0; DIMS], space.shape, space.widen(&strides, 0));
        let record = Record { lower, upper, strides, device: self.current_device, pointer: 0 };

        let Side { format, offsets } = [problem.input, problem.output][side];
        let plane = |plane| Address {
            buffer: (space.buffer)(plane),
            offset: offsets[plane] * space.element.bytes(),
        };
        let imaginary = (format == Format::Planar).then(|| plane(1));
        Array { start: plane(0), imaginary, ..space.array(0, &record) }
    }
}

impl Job {
    pub fn with_callbacks(mut self, [loads, stores]: [bool; 2]) -> Self {
        self.input.iter_mut().for_each(|array| array.is_called = loads);
        self.output.iter_mut().for_each(|array| array.is_called = stores);
        self
    }

    /// For the input, and for the output.
    pub fn has_callbacks(&self) -> [bool; 2] {
        [&self.input, &self.output].map(|arrays| arrays.iter().any(|array| array.is_called))
    }

    /// The shape of the complex side.
    pub fn spectrum(&self) -> Index {
        stored_shape(self.shape, self.transform, Format::Interleaved)
    }

    pub fn element(&self, format: Format) -> Element {
        Element { precision: self.precision, format }
    }

    /// A real inverse is planned as a real forward transform, and run backwards.
    pub fn runs_backwards(&self) -> bool {
        self.transform == Transform::RealInverse
    }

    /// The input and the output of the transform that is planned.
    pub fn ends(&self) -> [&[Array]; 2] {
        if self.runs_backwards() {
            [&self.output, &self.input]
        } else {
            [&self.input, &self.output]
        }
    }

    /// Whether these axes include one that has reals on one side.
    pub fn has_real(&self, axes: &[usize]) -> bool {
        self.transform.is_real() && axes.contains(&0)
    }
}

fn shape(problem: &Problem) -> Index {
    let mut shape = [1; DIMS];
    zip(&mut shape, &problem.axes).for_each(|(len, axis)| *len = axis.len);
    shape[BATCH] = problem.batch.len;
    shape
}

fn stored_shape(mut shape: Index, transform: Transform, format: Format) -> Index {
    if transform.is_real() && format != Format::Real {
        shape[0] = shape[0] / 2 + 1;
    }
    shape
}

fn spaces(problem: &Problem) -> [Space; 2] {
    let space = |name, Side { format, .. }, buffer, is_written| Space {
        name,
        axes: problem.axes.len(),
        shape: stored_shape(shape(problem), problem.transform, format),
        element: Element { precision: problem.precision, format },
        buffer,
        is_written,
    };
    let output: fn(usize) -> RankBuffer =
        if problem.in_place { RankBuffer::Input } else { RankBuffer::Output };
    [
        space(
            "input",
            problem.input,
            RankBuffer::Input as fn(usize) -> RankBuffer,
            problem.in_place,
        ),
        space("output", problem.output, output, true),
    ]
}
