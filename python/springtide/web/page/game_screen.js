// The screen of one game, live or saved.

import { Connection } from "./connection.js";
import { gameDialog, linksDialog, playOnDialog } from "./dialogs.js";
import { button, dropdown, el, fill, toast } from "./dom.js";
import { masthead } from "./masthead.js";
import { Follower } from "./pace.js";
import { Play } from "./play.js";
import { Review } from "./review.js";
import { heldSeats, holdSeat } from "./seats.js";
import { recall, remember } from "./settings.js";
import { Stepper } from "./stepper.js";

export async function gameScreen(id, key, signal) {
  const connection = new Connection(id, key, signal);
  connection.stops = recall(`stops/${key}`, false);
  await connection.refresh();
  const { you, is_live } = connection.snapshot;
  if (you !== null) holdSeat(id, you, key);
  const screen = new GameScreen(connection);
  await screen.stepper.go(is_live || you !== null ? screen.stepper.last : 0);
  connection.listen(() => screen.hear());

  const held = heldSeats(id);
  if (held.invites) {
    remember(`seats/${id}`, { ...held, invites: false });
    setTimeout(() => linksDialog(connection));
  }
  setTimeout(() => screen.stepper.board.reveal("target"));
  return [screen.masthead, screen.stepper.element];
}

class GameScreen {
  #views = el("span.views");
  #banners = el("div.banners");
  #revision;
  #hadProposal = false;

  constructor(connection) {
    const { snapshot, signal } = connection;
    const stepper = new Stepper(snapshot.seats, (n) => connection.position(n), signal);
    Object.assign(this, { connection, stepper });
    this.#revision = parseInt(snapshot.at, 10);
    this.follower = new Follower(stepper, snapshot.you, signal);
    this.follower.isOn = snapshot.is_live;
    this.play = new Play(connection, stepper, () => this.#show());
    this.review = new Review(connection, stepper);
    stepper.steps = connection.steps;
    stepper.onshow = () => this.#show();
    const stepBefore = stepper.earlier;
    stepper.earlier = (index) => this.#lastSeen(index) ?? stepBefore(index);
    stepper.keys.bind("l", "A hint on your turn, or else the review", () => void this.#engine());
    stepper.keys.bind(" ", "Play the hinted move, or the review's better one", () =>
      this.#playBest(),
    );
    fill(stepper.extras, this.#banners, this.play.picker.list, this.review.element);
    this.#offerViews();
    this.masthead = masthead(
      el("a.brand", { href: "#/" }, "Springtide"),
      el("h1", {}, snapshot.title),
      this.#views,
      button("Game", () => gameDialog(connection, this.play)),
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
    if (stepper.steps !== connection.steps) {
      stepper.steps = connection.steps;
      if (wasTakenBack) {
        toast(connection.snapshot.is_live ? "Taken back." : "The game was ended.");
        this.review.close();
        this.follower.isOn = true;
      }
      await stepper.go(wasTakenBack ? stepper.last : stepper.index);
    }
    this.#show();
    await this.follower.catchUp();
  }

  #show() {
    const { connection, stepper, play, review } = this;
    const { snapshot } = connection;
    const { position } = stepper;
    const isSeated = snapshot.is_live && snapshot.you !== null;
    const isBehind = stepper.index < stepper.last;
    const isLookingBack = isBehind && !this.follower.isOn;
    const seatActions = play.show();
    const actions = isSeated && !isLookingBack ? seatActions : [];
    if (isBehind && (snapshot.is_live || this.follower.isRunning)) {
      actions.push(
        button(
          isLookingBack ? "Back to the game" : "Skip",
          () => stepper.seek(stepper.last),
          isLookingBack ? ".primary" : "",
        ),
      );
    }
    if (isSeated && isLookingBack)
      actions.push(
        button("Take back to here", () => play.propose("take-back", stepper.position.n)),
      );
    if (!snapshot.is_sealed && (!isSeated || isLookingBack)) actions.push(review.button);
    if (!isSeated && !position.outcome)
      actions.push(button("Play on from here", () => playOnDialog(connection, stepper.position.n)));
    if (!isSeated && position.outcome) actions.push(el("a.button", { href: "#/" }, "New game"));
    replaceIfOther(stepper.actions, actions);

    const people = snapshot.seats.filter((seat) => seat.is_person);
    const known = snapshot.is_sealed && snapshot.is_continued && people.length > 1;
    replaceIfOther(this.#banners, [
      connection.trouble &&
        el("p.banner", { role: "alert" }, `${connection.trouble} Trying again…`),
      known &&
        el(
          "p.banner",
          {},
          "This game goes on from another, in which the cards dealt before then can be seen.",
        ),
      isSeated && play.proposal(),
    ]);
    review.show();
    stepper.element.classList.toggle("live", snapshot.is_live);
    stepper.element.dataset.phase = this.#phase();
    document.title = `${snapshot.turn ? "Your turn · " : ""}${snapshot.title}`;
  }

  #phase() {
    if (this.stepper.position.outcome) return "over";
    return this.play.isAsked ? "asked" : "watching";
  }

  /** When a person's turn comes, all that has changed since their last move is marked. */
  #lastSeen(index) {
    const { turn, you } = this.connection.snapshot;
    const { steps, last } = this.stepper;
    const own = steps.findLastIndex((step) => step.seat === you && step.lines.length > 0);
    const isNews = steps.slice(own + 1).some((step) => step.lines.length > 0);
    return turn && index === last && own >= 0 && isNews ? own : null;
  }

  #offerViews() {
    const { snapshot } = this.connection;
    if (snapshot.is_live || snapshot.is_sealed || this.#views.firstChild) return;
    const seats = snapshot.seats.map((seat, number) => [number, `As ${seat.name} saw it`]);
    const choices = [["all", "Everything shown"], ...seats];
    fill(
      this.#views,
      dropdown("View", choices, snapshot.viewer ?? "all", (view) => this.#viewAs(view)),
    );
  }

  async #viewAs(view) {
    this.connection.view = view;
    await this.connection.refresh();
    await this.hear();
  }

  #engine() {
    if (this.play.isAsked && this.review.element.hidden) return this.play.hint();
    if (this.connection.snapshot.is_sealed) return toast("The review opens when the game is over.");
    return this.review.toggle();
  }

  #playBest() {
    if (this.play.picker.best) this.play.move(this.play.picker.best.move);
    else if (this.review.judgement) this.review.playBetter();
    else return false;
  }
}

/** Buttons that stay the same are left in place, so that none loses the focus or a click. */
function replaceIfOther(parent, wanted) {
  const children = wanted.filter(Boolean);
  const isSame = (child, i) =>
    child === parent.children[i] || child.isEqualNode(parent.children[i] ?? null);
  if (children.length !== parent.children.length || !children.every(isSame)) fill(parent, children);
}
