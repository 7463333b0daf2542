/** An A struck in a punch with canted corners. */
export function Logo({ size, ink = "currentColor" }: { size: number; ink?: string }) {
  return (
    <svg aria-hidden="true" width={size} height={size} viewBox="0 0 32 32">
      <path
        fill={ink}
        fillRule="evenodd"
        d="M7 1h18l6 6v18l-6 6H7l-6-6V7ZM15 7 9.4 22.4 7.5 23v1h6v-1l-2.3-.6 1.2-3.4h5.4l1.2 3.4-2 .6v1h7.5v-1l-1.7-.6L17 7Zm.1 4.4 2.2 6.2h-4.4Z"
      />
    </svg>
  );
}
