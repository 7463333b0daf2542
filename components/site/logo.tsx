interface LogoProps {
  size: number;
  ink?: string;
  paper?: string;
}

/** A balance struck in a punch. Not a letter, which could be taken for a grade. */
export function Logo({ size, ink = "var(--color-accent)", paper = "var(--color-paper)" }: LogoProps) {
  return (
    <svg aria-hidden="true" width={size} height={size} viewBox="0 0 32 32" style={{ flexShrink: 0 }}>
      <path fill={ink} d="M7 1h18l6 6v18l-6 6H7l-6-6V7Z" />
      <path
        fill="none"
        stroke={paper}
        strokeWidth={1.2}
        strokeLinejoin="round"
        strokeLinecap="round"
        d="M16 7v17.5m-4 0h8M6.3 18l3.2-8h13l3.2 8M9.5 10l3.2 8m9.8-8-3.2 8"
      />
      <path fill={paper} d="M5.6 17.5h7.8a3.9 3.3 0 0 1-7.8 0m13 0h7.8a3.9 3.3 0 0 1-7.8 0" />
    </svg>
  );
}
