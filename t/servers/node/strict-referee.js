// What a client must never send during play. The game kicks for some of it, anti-cheat plugins
// for the rest. Each rule gives the breach, or nothing.
const MOST_TICKS_WITHOUT_POSITION = 21;
const START_DIGGING = 0;
const FINISH_DIGGING = 2;

// An answer, with the packet that asks for it.
const QUESTIONS = {
  keep_alive: "keep_alive",
  pong: "ping",
  chunk_batch_received: "chunk_batch_finished",
  cookie_response: "cookie_request",
  teleport_confirm: "position",
};

class Referee {
  #unanswered = {};
  #unacknowledged = 0;
  #sequence = 0;
  #timestamp = 0n;
  #ticksWithoutPosition = 0;
  #isLoaded = false;
  #isDead = false;

  constructor(session) {
    this.session = session;
    const { client } = session;
    const write = client.write.bind(client);
    client.write = (name, fields) => {
      this.#noteSent(name, fields);
      write(name, fields);
    };
    client.prependListener("packet", (fields, { name }) => {
      const breach =
        this.#checkAnswer(name, fields) ??
        this.#checkMovement(name, fields) ??
        this.#checkAction(name, fields) ??
        this.#checkChat(name, fields);
      if (breach) session.breach(breach);
    });
  }

  #noteSent(name, fields) {
    this.#unanswered[name] = (this.#unanswered[name] ?? 0) + 1;
    if (name === "player_chat" && fields.signature) this.#unacknowledged++;
    if (name === "update_health") this.#isDead = fields.health <= 0;
    if (name === "login" || name === "respawn") this.#isLoaded = !this.session.since("1.21.4");
  }

  #checkAnswer(name, { teleportId }) {
    const question = QUESTIONS[name];
    if (question && !(this.#unanswered[question]-- > 0)) return `${name} that nobody asked for`;
    if (teleportId > this.session.teleportId) return "a teleport that was not sent is confirmed";
  }

  #checkMovement(name, { pitch }) {
    if (name === "player_loaded") this.#isLoaded = true;
    if (Math.abs(pitch) > 90) return "an impossible pitch";
    if (name.startsWith("position") || !this.#isLoaded || this.#isDead) {
      this.#ticksWithoutPosition = 0;
    } else if (name === "tick_end" && ++this.#ticksWithoutPosition > MOST_TICKS_WITHOUT_POSITION) {
      return "no position for a second";
    }
  }

  #checkAction(name, { sequence, status }) {
    if (!["block_place", "block_dig", "use_item"].includes(name)) return undefined;
    if (!this.#isLoaded) return "an action before player_loaded";
    const isNumbered = name !== "block_dig" || [START_DIGGING, FINISH_DIGGING].includes(status);
    if (sequence === undefined || !isNumbered) return undefined;
    if (sequence <= this.#sequence) return "an action out of sequence";
    this.#sequence = sequence;
  }

  #checkChat(name, fields) {
    if (!name.startsWith("chat") && name !== "message_acknowledgement") return undefined;
    const { message, command, timestamp, checksum, acknowledged } = fields;
    if (/[^ -~\u0080-\uffff]|§/.test(message ?? command ?? "")) return "illegal characters in chat";
    if (message?.length > (this.session.since("1.11") ? 256 : 100)) return "too long a message";
    this.#unacknowledged -= fields.count ?? fields.offset ?? fields.messageCount ?? 0;
    if (this.#unacknowledged < 0) return "more messages acknowledged than were sent";
    if (checksum || acknowledged?.some(Boolean)) return "a wrong list of seen messages";
    if (timestamp === undefined) return undefined;
    if (timestamp.valueOf() < this.#timestamp) return "chat out of order";
    this.#timestamp = timestamp.valueOf();
  }
}

module.exports = { Referee };
