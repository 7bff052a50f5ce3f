// The screen of one game, live or saved.

import { Analysis } from "./analysis.js";
import { Connection } from "./connection.js";
import { gameDialog, linksDialog, playOnDialog } from "./dialogs.js";
import { button, dropdown, el, fill, replaceIfOther, toast } from "./dom.js";
import { masthead } from "./masthead.js";
import { Follower } from "./pace.js";
import { Picker } from "./picker.js";
import { Play } from "./play.js";
import { Practice } from "./practice.js";
import { botMoves, entriesDialog, reopenButton, showdown } from "./real_table.js";
import { rematch, resultDialog } from "./result.js";
import { Review } from "./review.js";
import { Rules } from "./rules.js";
import { heldSeats, holdSeat } from "./seats.js";
import { recall, remember } from "./settings.js";
import { Stepper } from "./stepper.js";

export async function gameScreen(id, key, signal) {
  const connection = new Connection(id, key, signal);
  connection.stops = recall(`stops/${key}`, false);
  const [book] = await Promise.all([connection.send("rules"), connection.refresh()]);
  const { you, is_live, is_guided } = connection.snapshot;
  if (you !== null) holdSeat(id, you, key);
  const screen = new GameScreen(connection, new Rules(connection, book));
  await screen.stepper.go(is_live || you !== null ? screen.stepper.last : 0);
  connection.listen(() => screen.hear());

  const held = heldSeats(id);
  if (held.invites) {
    remember(`seats/${id}`, { ...held, invites: false });
    setTimeout(() => linksDialog(connection));
  }
  if (is_guided && is_live && you !== null) setTimeout(() => screen.rules.welcome());
  if (held.analyses) {
    remember(`seats/${id}`, { ...held, analyses: false });
    screen.analyse();
  }
  setTimeout(() => screen.stepper.board.reveal("target"));
  return [screen.masthead, screen.stepper.element];
}

class GameScreen {
  /** What takes the place of play just now, if anything does. See tools.js. */
  tool = null;
  #toolPlace = el("div.extras");
  #analyse = button("Analyse", () => this.#toggleAnalysis(), "", { "aria-pressed": "false" });
  #correct = button("Correct", () => entriesDialog(this));
  #views = el("span.views");
  #banners = el("div.banners");
  #explain = button("Explain", () => this.rules.explain(this.connection.snapshot.turn));
  #wasLive;
  #revision;
  #hadProposal = false;

  constructor(connection, rules) {
    const { snapshot, signal } = connection;
    const load = (n) => this.tool?.position(n) ?? connection.position(n);
    const stepper = new Stepper(snapshot.seats, load, signal);
    const onmove = (move, then) => (this.tool ?? this.play).move(move, then);
    const picker = new Picker(stepper.board, stepper.keys, signal, onmove);
    Object.assign(this, { connection, stepper, picker, rules });
    this.#wasLive = snapshot.is_live;
    stepper.story.you = snapshot.is_real_table ? null : snapshot.you;
    stepper.story.linked = (text) => rules.linked(text);
    stepper.isFollowing = () => this.#wasLive && this.follower.isOn;
    stepper.board.onmiss = (spots) => this.#whyNot(spots);
    stepper.notes.append(rules.lesson);
    this.#revision = parseInt(snapshot.at, 10);
    this.follower = new Follower(stepper, snapshot, signal);
    this.follower.isOn = snapshot.is_live;
    this.play = new Play(connection, stepper, picker, () => this.show());
    picker.list.onstep = (moves, place) => this.analyse().follow(moves, place);
    const onlearn = (judgements) => this.#practise(judgements);
    this.review = new Review(connection, stepper, { onstep: picker.list.onstep, onlearn });
    stepper.onseek = (index) => (this.follower.isOn = !this.tool && index >= stepper.last);
    stepper.steps = connection.steps;
    stepper.onshow = () => this.show();
    const stepBefore = stepper.earlier;
    stepper.earlier = (index) => this.#lastSeen(index) ?? stepBefore(index);
    stepper.keys.bind("l", "A hint on your turn, or else the review", () => void this.#engine());
    if (!rules.isEmpty) stepper.keys.bind("r", "The rules", () => rules.open());
    stepper.keys.bind("a", "Analyse, or stop analysing", () => void this.#toggleAnalysis());
    stepper.keys.bind(" ", "Play the hinted move, or the review's better one", () =>
      this.#playBest(),
    );
    fill(stepper.extras, this.#banners, this.#toolPlace, picker.list.element, this.review.element);
    this.#offerViews();
    this.masthead = masthead(
      el("a.brand", { href: "#/" }, "Springtide"),
      el("h1", {}, snapshot.title),
      this.#views,
      !rules.isEmpty && button("Rules", () => rules.open()),
      button("Game", () => gameDialog(connection, this.play, this.#here)),
      ...stepper.tools(),
    );
  }

  /** The server has answered. */
  async hear() {
    const { connection, stepper } = this;
    const revision = parseInt(connection.snapshot.at, 10);
    const wasTakenBack = revision !== this.#revision;
    this.#revision = revision;
    const { proposal, you } = connection.snapshot;
    if (this.#hadProposal && !proposal && !wasTakenBack)
      toast("That was not agreed, so play goes on.");
    this.#hadProposal = Boolean(proposal?.agreed.includes(you));
    this.#offerViews();
    if (this.tool && !wasTakenBack) return;
    if (stepper.steps !== connection.steps) {
      stepper.steps = connection.steps;
      if (wasTakenBack) {
        const done = this.tool?.entry ? "Corrected." : "Taken back.";
        toast(connection.snapshot.is_live || this.tool?.entry ? done : "The game was ended.");
        this.tool = null;
        this.review.close();
        this.follower.isOn = true;
      }
      await stepper.go(wasTakenBack ? stepper.last : stepper.index);
    }
    this.show();
    await this.follower.catchUp();
    if (this.#wasLive && stepper.position.outcome && !this.tool) {
      this.#wasLive = false;
      await resultDialog(this);
    }
  }

  /** Why a click on these spots makes no move, if the person is trying to make one. */
  async #whyNot(spots) {
    const { connection, stepper, picker, tool } = this;
    const { actor } = stepper.position;
    if (!picker.isAsking) {
      const isWaiting = this.#isSeated && !tool && this.follower.isOn && actor !== null;
      return (
        isWaiting &&
        actor !== connection.snapshot.you &&
        `It is ${connection.snapshot.seats[actor].name}'s move.`
      );
    }
    const clicked = { ...this.#here, spots, chosen: picker.chosen };
    return (await connection.send("refusals", clicked)).reason;
  }

  /** The position that is shown, as the server names one. */
  get #here() {
    const { connection, stepper, tool } = this;
    return tool instanceof Analysis
      ? tool.here
      : { moves: stepper.position.n, view: connection.view };
  }

  openTool(tool) {
    this.tool = tool;
    this.follower.isOn = false;
    this.stepper.board.trace([]);
    return tool;
  }

  async closeTool() {
    const { stepper, connection } = this;
    const { origin } = this.tool;
    this.tool = null;
    stepper.steps = connection.steps;
    this.#offerViews(true);
    stepper.seek(stepper.indexOf(origin));
  }

  analyse() {
    if (!(this.tool instanceof Analysis)) {
      this.openTool(new Analysis(this));
      this.stepper.go(this.stepper.indexOf(this.stepper.position.n));
    }
    return this.tool;
  }

  #toggleAnalysis() {
    return this.tool instanceof Analysis ? this.closeTool() : this.analyse();
  }

  #practise(judgements) {
    const practice = new Practice(this, judgements);
    if (practice.isEmpty) return toast("The review found no mistake of yours.");
    return this.openTool(practice).next();
  }

  show() {
    const { connection, stepper, review, tool } = this;
    const { snapshot } = connection;
    const isAnalysing = tool instanceof Analysis;
    this.#analyse.setAttribute("aria-pressed", String(isAnalysing));
    const actions = tool ? [...tool.show(), isAnalysing && this.#analyse] : this.#actions();
    replaceIfOther(stepper.actions, actions);
    const turn = !tool && this.picker.isAsking ? snapshot.turn : null;
    this.rules.teach(turn, turn && snapshot.at);
    replaceIfOther(this.#toolPlace, [tool?.element]);
    replaceIfOther(this.#banners, this.#notices());
    review.element.classList.toggle("set-aside", Boolean(tool));
    if (!tool) review.panel?.show();
    stepper.element.classList.toggle("live", snapshot.is_live && !isAnalysing);
    stepper.element.dataset.phase = this.#phase();
    document.title = `${snapshot.turn ? "Your turn · " : ""}${snapshot.title}`;
  }

  get #isSeated() {
    return this.connection.snapshot.is_live && this.connection.snapshot.you !== null;
  }

  /** One seat's log hides nothing from that seat. */
  get #isSealed() {
    const { is_sealed, known_to } = this.connection.snapshot;
    return is_sealed && known_to === null;
  }

  #actions() {
    const { connection, stepper, play } = this;
    const { is_live, is_real_table } = connection.snapshot;
    const isSeated = this.#isSeated;
    const isBehind = stepper.index < stepper.last;
    const isLookingBack = isBehind && !this.follower.isOn;
    const isPlaying = isSeated && !isLookingBack;
    const seatActions = play.show();
    const isOver = stepper.position.outcome;
    const toTheEnd = () => stepper.seek(stepper.last);
    return [
      ...(isPlaying ? seatActions : []),
      isPlaying &&
        this.picker.isAsking &&
        connection.snapshot.turn.lessons.length > 0 &&
        this.#explain,
      isPlaying && is_real_table && this.#correct,
      isOver && is_real_table && connection.snapshot.you !== null && reopenButton(connection),
      isOver && button("Score sheet", () => resultDialog(this)),
      isLookingBack && is_live && button("Back to the game", toTheEnd, ".primary"),
      isBehind &&
        !isLookingBack &&
        (is_live || this.follower.isRunning) &&
        button("Skip", toTheEnd),
      isSeated &&
        isLookingBack &&
        button("Take back to here", () => play.propose("take-back", stepper.position.n)),
      !this.#isSealed && !isPlaying && this.review.button,
      (!isPlaying || is_real_table) && !isOver && this.#analyse,
      !isSeated &&
        !isOver &&
        button("Play on from here", () => playOnDialog(connection, stepper.position.n)),
      isOver && button("Rematch", (event) => event.detail > 1 || rematch(connection)),
    ];
  }

  #notices() {
    const { connection } = this;
    const { snapshot, trouble } = connection;
    const people = snapshot.seats.filter((seat) => seat.is_person);
    const isKnown = this.#isSealed && snapshot.is_continued && people.length > 1;
    const known =
      "This game goes on from another, in which the cards dealt before then can be seen.";
    const isEntering = this.#isSeated && snapshot.is_real_table && !this.tool;
    return [
      trouble && el("p.banner", { role: "alert" }, `${trouble} Trying again…`),
      isKnown && el("p.banner", {}, known),
      this.#isSeated && this.play.proposal(),
      isEntering && botMoves(connection),
      isEntering && snapshot.closing && showdown(connection),
    ];
  }

  #phase() {
    if (this.stepper.position.outcome) return "over";
    return this.picker.isAsking ? "asked" : "watching";
  }

  /** When a person's turn comes, all that has changed since their last move is marked. */
  #lastSeen(index) {
    const { turn, you } = this.connection.snapshot;
    const { steps, last } = this.stepper;
    const own = steps.findLastIndex((step) => step.seat === you && step.lines.length > 0);
    const isNews = steps.slice(own + 1).some((step) => step.lines.length > 0);
    return turn && !this.tool && index === last && own >= 0 && isNews ? own : null;
  }

  #offerViews(afresh = false) {
    const { snapshot } = this.connection;
    const hasOneView = snapshot.is_live || snapshot.is_sealed || snapshot.known_to !== null;
    if (hasOneView || (this.#views.firstChild && !afresh)) return;
    const seats = snapshot.seats.map((seat, number) => [number, `As ${seat.name} saw it`]);
    const choices = [["all", "Everything shown"], ...seats];
    fill(
      this.#views,
      dropdown("View", choices, snapshot.viewer ?? "all", (view) => this.#viewAs(view)),
    );
  }

  async #viewAs(view) {
    if (this.tool) await this.closeTool();
    this.connection.view = String(view);
    await this.connection.refresh();
    await this.hear();
  }

  #engine() {
    if (this.tool) return;
    if (this.play.isAsked && this.review.element.hidden) return this.play.hint();
    if (this.#isSealed) return toast("The review opens when the game is over.");
    return this.review.toggle();
  }

  #playBest() {
    if (this.tool instanceof Analysis) this.tool.goOn();
    else if (this.tool) return false;
    else if (this.picker.best) this.play.move(this.picker.best.move);
    else if (this.review.panel?.judgement) this.review.playBetter();
    else return false;
  }
}
