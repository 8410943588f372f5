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
}

interface Field {
  name: string;
  label: string;
  kind: "keys" | "choice" | "flag" | "count" | "text" | "numbers" | "set" | "list";
  choices: [string, string][];
  hint: string;
  minimum: number | null;
  maximum: number | null;
  /** Where an empty count begins. */
  start: number | null;
  keypad: string;
  is_needed: boolean;
  is_detail: boolean;
  is_idle: boolean;
}

interface Option extends Field {
  value: string;
  text: string;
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
  groups: (Outcome & { titles: string[]; explanations: string[]; reason: string | null })[];
  changes: { explanation: string }[];
}

interface Pad {
  record: string;
  title: string;
  names: string[];
  rows: { number: string; account: string; scores: string[] }[];
  totals: string[];
  leaders: number[];
  status: string;
  sheet: string;
  fields: Field[];
  keypads: Record<string, Keypad>;
}

interface Game {
  title: string;
  notes: string[];
  is_sound: boolean;
}

interface Jobs {
  rules: Described;
  open_rules: Described;
  ask: Answer;
  pad_form: { fields: Field[] };
  new_pad: Pad;
  pad: Pad;
  games: { games: Game[] };
  replay: { page: string };
  decode: { text: string };
}

type Reply<T> = (T & { error?: undefined }) | { error: string; options: string[] };

/** What the page needs before Python is ready. The build asks Python for it. */
interface Start {
  words: Texts;
  /** The rules that a reader of this language begins with, his own game first. */
  defaults: Record<string, Rules>;
  /** The game that each question belongs to. */
  questions: Texts;
  presets: Record<string, { game: string; title: string; about: string; forms: Forms }>;
  tables: { title: string; about: string; rules: Rules }[];
  samples: Texts;
}

type FromWorker = { progress: number } | { ready: true } | { failure: string } | { reply: string };
