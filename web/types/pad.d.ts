// What the score pad and `trickrules.referee.pad` say to each other.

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

interface Jobs {
  pad_form: { fields: Field[] };
  new_pad: Pad;
  pad: Pad;
}
