//! The XMP that tells photo viewers to wrap a picture round a sphere.

use bevy::math::UVec2;

/// The packet for a panorama of this size.
///
/// Each goes all the way round. One that is wider than 2:1 is a band along the horizon, and a
/// narrower one is a whole sphere that is stretched upwards.
pub(super) fn xmp(UVec2 { x: width, y: height }: UVec2) -> String {
    let full_height = height.max(width / 2);
    let top = (full_height - height) / 2;
    format!(
        "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\
         <rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\
         <rdf:Description rdf:about=\"\" \
         xmlns:GPano=\"http://ns.google.com/photos/1.0/panorama/\" \
         GPano:ProjectionType=\"equirectangular\" \
         GPano:UsePanoramaViewer=\"True\" \
         GPano:FullPanoWidthPixels=\"{width}\" \
         GPano:FullPanoHeightPixels=\"{full_height}\" \
         GPano:CroppedAreaImageWidthPixels=\"{width}\" \
         GPano:CroppedAreaImageHeightPixels=\"{height}\" \
         GPano:CroppedAreaLeftPixels=\"0\" \
         GPano:CroppedAreaTopPixels=\"{top}\"/>\
         </rdf:RDF></x:xmpmeta>"
    )
}
