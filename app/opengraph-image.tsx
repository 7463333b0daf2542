import { ImageResponse } from "next/og";
import { SOCIAL_SIZE, SocialCard } from "@/components/report/social-card";

export const size = SOCIAL_SIZE;
export const alt = "Assay: does this API do what it says?";

export default function Image() {
  return new ImageResponse(
    <SocialCard title="Does this API do what it says?" caption="A grade for people and AI agents." />,
    size,
  );
}
