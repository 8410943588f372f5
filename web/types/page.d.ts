// What the page and `trickrules.referee` say to each other. Whatever a player enters is text.

type Texts = Record<string, string>;

/** A preset, and the options that differ from it. */
type Rules = Texts & { preset: string };

interface Key {
  text: string;
  /** What is printed on it, line by line. */
  face: string[];
  /** What a screen reader says. */
  name: string;
  ink: string;
}

interface Keypad {
  groups: { tab: Key | null; keys: Key[] }[];
  /** Keys that stand beside every group. */
  always: Key[];
  between: string;
  /** Whether a key can be laid only once in a field. */
  once: boolean;
  /** The key that offers `values`, if there is one. */
  joker: string;
  values: Key[];
  /** Whether only the player can tell when the entry is finished. */
  has_done: boolean;
}

interface Field {
  name: string;
  label: string;
  kind: "keys" | "lead" | "choice" | "flag" | "count" | "text" | "numbers" | "set" | "list";
  choices: [string, string][];
  hint: string;
  minimum: number | null;
  maximum: number | null;
  /** Where an empty count begins. */
  start: number | null;
  keypad: string;
  /** The field whose cards are offered, in place of a keypad. */
  source: string;
  is_needed: boolean;
  is_detail: boolean;
  is_idle: boolean;
}

interface Option extends Field {
  value: string;
  group: string;
  /** What a search looks in. */
  keywords: string;
  /** Whether the player should be asked to look at it. */
  is_open: boolean;
  is_changed: boolean;
  is_reading: boolean;
}

interface Forms {
  keypads: Record<string, Keypad>;
  questions: Record<string, Field[]>;
}

interface Described {
  rules: Rules;
  forms: Forms;
  options: Option[];
  sheet: string;
  toml: string;
}

interface Outcome {
  status: string;
  headline: string;
}

/** What `trickrules trick --json` and its like print. */
interface Answer extends Outcome {
  explanation: string;
  notes: string[];
  cases: (Outcome & { when: string; explanation: string })[];
  needs: string | null;
  rule: { title: string; link: string } | null;
  options: { label: string }[];
  pictures: string[];
  groups: (Outcome & { titles: string[]; tables: string[] })[];
  changes: { explanation: string }[];
}

interface Game {
  title: string;
  notes: string[];
  is_sound: boolean;
  /** The line at fault. */
  line: number | null;
}

interface Jobs {
  rules: Described;
  open_rules: Described;
  ask: Answer;
  lead: { tray: string; fields: Field[]; dropped: string[] };
  games: { games: Game[] };
  replay: { page: string };
  /** The text is `null` if the file is not in that encoding. */
  decode: { text: string | null };
}

type Reply<T> =
  (T & { error?: undefined }) | { error: string; options: string[]; line: number | null };

/** What the page needs before Python is ready. The build asks Python for it. */
interface Start {
  words: Texts;
  /** The rules that a reader of this language begins with, the local game first. */
  defaults: Record<string, Rules>;
  /** The game that each question belongs to. */
  questions: Texts;
  presets: Record<string, { game: string; title: string; about: string; like: string }>;
  /** The forms of the main presets. Those named by `like` stand in until Python is ready. */
  forms: Record<string, Forms>;
  samples: Texts;
}

type FromWorker = { progress: number } | { ready: true } | { failure: string } | { reply: string };
