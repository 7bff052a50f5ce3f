//! The terms of the evaluation, each with its weight early and late in the game.
//!
//! The weights are fitted to self-play by `rust_core/tests/rising_tide/fitting.rs`.

use crate::engine::Finite;

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident = [$early:literal, $late:literal],)+) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Term {
            $($(#[$doc])* $term),+
        }

        const TERMS: &[Term] = &[$(Term::$term),+];

        /// The early weights, then the late ones.
        pub const WEIGHTS: [[f32; Term::COUNT]; 2] = [[$($early),+], [$($late),+]];
    };
}

impl Finite for Term {
    const COUNT: usize = TERMS.len();

    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        TERMS[index]
    }
}

terms! {
    Base = [-1.863, -2.927],
    /// Beyond two.
    Players = [-0.168, -0.857],
    StormsToCome = [-0.248, -0.841],
    /// The water supply after the next flow.
    Supply = [0.035, 0.190],
    /// The water supply now.
    SupplyInHand = [-0.005, -0.014],
    /// Near 1 when the supply after the next flow is nearly gone.
    Danger = [-0.771, -1.820],
    /// The next flow loses the game, whatever the stations do.
    Overdrawn = [-1.890, -1.376],
    /// Regions with 2 cubes or more after the next flow.
    Deep = [-0.018, 0.138],
    Full = [-0.034, 0.133],
    SeaLevel = [1.520, -0.554],
    StormThisTurn = [0.167, -0.818],
    StormInDanger = [-0.722, 0.425],
    /// The cubes that the next sea level would add, by how near it is.
    Rise = [-0.098, -0.078],
    DangerAfterRise = [0.806, -1.302],
    /// The cubes that seas at level 4 would keep on the board.
    SeaWaterAtWorst = [0.009, -0.073],
    Dikes = [0.008, 0.003],
    PopulationLost = [-0.054, 0.017],
    PopulationAtRisk = [-0.300, 0.123],
    /// Failure cards expected in the next two turns, by their risk.
    NextLeak = [-0.066, -0.044],
    NextSeep = [-0.007, 0.111],
    NextSpread = [-0.040, 0.054],
    NextBrim = [-0.047, -0.023],
    NextFlood = [-0.078, -0.144],
    /// Failure cards that have come up before, by their risk.
    LaterLeak = [-0.062, 0.065],
    LaterSeep = [0.018, -0.045],
    LaterSpread = [0.020, -0.017],
    LaterBrim = [-0.021, -0.009],
    LaterFlood = [-0.012, -0.041],
    RegionsAtRisk = [-0.006, -0.045],
    RiskInDanger = [-0.033, -0.116],
    /// The cubes that would come if every seen failure card of a region without dikes came up.
    SeepingWater = [-0.001, -0.018],
    /// Likewise, if the water came through every dike at risk.
    LeakingWater = [-0.004, -0.102],
    /// Dry regions across an open border from water.
    Frontier = [-0.016, -0.010],
    FailuresPending = [-0.035, -0.207],
    /// The cubes that the seas keep on the board, however much is pumped.
    SeaWater = [-0.147, 0.161],
    Stations = [0.204, -0.084],
    /// Stations that can still work this turn.
    StationsPending = [-0.018, 0.065],
    /// Failure cards, not yet seen, of the regions with a station.
    StationsAtRisk = [-0.012, 0.040],
    WetStations = [0.022, -0.090],
    /// Stations with a cube in reach that the sea does not put back.
    BusyStations = [-0.068, 0.092],
    CubesInReach = [0.016, 0.047],
    RegionsInReach = [0.002, 0.071],
    DeepInReach = [0.024, 0.049],
    DeepStations = [0.001, 0.012],
    SeaFedStations = [0.014, 0.109],
    StationsWetAfterRise = [0.036, 0.338],
    /// Second and third cubes that the sea would not put back.
    DeepBeyondTheSea = [0.048, -0.132],
    Ports = [0.028, -0.003],
    FirstPort = [0.040, -0.149],
    PawnsInWater = [0.015, 0.015],
    PawnsByWater = [0.002, 0.010],
    GoalsMet = [0.921, 0.478],
    OneGoalLeft = [-0.026, -0.151],
    NearlyDone = [2.474, 3.964],
    MissingInDanger = [0.011, 0.202],
    /// What the goals still need, for each card left in the deck.
    Haste = [-0.420, -1.209],
    /// Over the unbuilt structures: what the best hand lacks.
    CardsShort = [0.001, -0.257],
    Ready = [0.966, 0.133],
    OneShort = [0.501, -0.082],
    TwoShort = [0.195, -0.425],
    ThreeShort = [0.046, -0.152],
    /// Near 1 when a colour has no card to spare.
    Scarcity = [-0.991, -0.525],
    Hopeless = [-3.999, -3.973],
    /// Cards short that the collector cannot expect to draw.
    BeyondTheDeck = [-0.084, -0.011],
    WayToSite = [-0.050, -0.055],
    WayToSiteSoon = [-0.014, -0.062],
    BuildsThisTurn = [-0.248, 0.701],
    Tradable = [0.046, 0.114],
    CompleteByTrade = [0.024, -0.140],
    KeyTradeNear = [0.092, 0.531],
    TradeNear = [0.033, 0.207],
    PopulationShort = [-0.141, -0.168],
    WaterInTheWay = [-0.041, 0.030],
    PiecesShort = [-0.079, -0.656],
    DryingShort = [-0.086, -0.141],
    ObjectiveCards = [0.031, 0.020],
    ObjectiveNear = [0.286, -1.294],
    RegionCards = [0.069, 0.046],
    /// Cards that the next draw would push over the hand limit.
    Crowding = [-0.102, 0.044],
    OverTheLimit = [-0.062, -0.125],
    ActionsLeft = [0.041, 0.116],
    BeforeDraw = [-0.077, 0.127],
    /// Steps left of an effect that is under way.
    DikesPending = [0.006, 0.113],
    DegradesPending = [-0.031, -0.135],
    /// This and the rest: an event in hand, in the order of `EventCard`.
    DeltaPlan = [0.399, 1.126],
    EmergencyMeeting = [0.070, 0.199],
    EmergencySandbags = [0.068, 0.644],
    EngineeringCorps = [0.124, 0.325],
    Hoogheemraadschappen = [0.132, 0.078],
    MailExchange = [0.062, 0.395],
    NewPort = [0.145, 0.277],
    Stoomgemaal = [0.427, 0.274],
    Stormvloedseindienst = [0.040, 0.397],
    CalmBeforeTheStorm = [0.106, 0.282],
    LittleDutchBoy = [0.051, -0.098],
    TweeGebroeders = [0.079, 0.254],
    WaterManagement = [0.070, 0.106],
    Zuiderzeevereeniging = [0.045, 0.282],
}
