// What the Play tab and `trickrules.referee.play` say to each other.

interface Jobs {
  play: { title: string };
}
