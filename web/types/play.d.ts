// What the Play tab and `trickrules.referee.play` say to each other.

/** A tap of the draft, with the words on its button. */
type Tap = [text: string, label: string];

interface Table {
  game: string;
  taps: string[];
  note: string;
  title: string;
  picture: string;
  log: string[];
  result: string | null;
  is_bots_turn: boolean;
  can_undo: boolean;
  record: string | null;
  /** A card that may not be played has no taps, and a QK joker has one for each value. */
  hand: { key: Key; taps: Tap[]; is_laid: boolean }[];
  others: Tap[];
  laid: string;
  prompt: string;
}

interface Jobs {
  levels: { levels: Tap[] };
  deal: { game: string };
  play: Table;
}
