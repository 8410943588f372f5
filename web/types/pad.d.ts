// What the score pad and `trickrules.referee.pad` say to each other.

interface PadForm {
  fields: Field[];
  values: Texts;
}

interface Pad {
  record: string;
  game: string;
  title: string;
  house_rules: string[];
  names: string[];
  present: number[];
  rows: { number: string; cells: string[]; words: string; is_editable: boolean }[];
  totals: string[];
  leaders: number[];
  status: string;
  sheet: string;
  is_over: boolean;
  can_delete: boolean;
  entry: PadForm | null;
  people: PadForm;
  limits: PadForm;
  penalty: PadForm;
  /** How the page's rules differ from the pad's. */
  offer: string[];
  /** Whether the player has yet to say which of the two apply. */
  must_choose: boolean;
}

/** A pad as it was before something was deleted from it or replaced. `next` is what it became. */
interface EarlierPad {
  record: string;
  next: string;
  time: number;
  about: string;
}

interface Jobs {
  pad_form: { people: Field[]; limits: Field[] };
  new_pad: { record: string; game: string };
  pad: Pad;
  pad_row: PadForm & { kind: "entry" | "penalty" };
}
