<?xml version="1.0"?>
<!-- A small arm with two mistakes, for `inertia robot audit` and `inertia robot fix`. -->
<robot name="arm">
  <link name="base">
    <inertial>
      <origin xyz="0 0 0.03"/>
      <mass value="3"/>
      <inertia ixx="0.0057" ixy="0" ixz="0" iyy="0.0057" iyz="0" izz="0.0096"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.03"/>
      <geometry><cylinder radius="0.08" length="0.06"/></geometry>
    </visual>
  </link>

  <!-- Half of the mass is a motor at the shoulder. That is no mistake. -->
  <link name="upper_arm">
    <inertial>
      <origin xyz="0 0 0.09"/>
      <mass value="2"/>
      <inertia ixx="0.0152" ixy="0" ixz="0" iyy="0.01498" iyz="0" izz="0.000775"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.15"/>
      <geometry><box size="0.05 0.06 0.3"/></geometry>
    </visual>
  </link>

  <!-- The tensor was copied from CAD about the elbow, not the centre of mass. -->
  <link name="forearm">
    <inertial>
      <origin xyz="0 0 0.12"/>
      <mass value="0.8"/>
      <inertia ixx="0.01572" ixy="0" ixz="0" iyy="0.01572" iyz="0" izz="0.00017"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.125"/>
      <geometry><cylinder radius="0.02" length="0.25"/></geometry>
    </visual>
  </link>

  <!-- Nobody filled in the tensor. -->
  <link name="hand">
    <inertial>
      <mass value="0.25"/>
      <inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/>
    </inertial>
    <visual>
      <geometry><mesh filename="../meshes/bracket.obj"/></geometry>
    </visual>
  </link>

  <link name="tool_frame"/>

  <joint name="shoulder" type="continuous">
    <parent link="base"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.06"/>
    <axis xyz="0 1 0"/>
  </joint>
  <joint name="elbow" type="continuous">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0 0.3" rpy="0 1.2 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <joint name="wrist" type="continuous">
    <parent link="forearm"/>
    <child link="hand"/>
    <origin xyz="0 0 0.25"/>
    <axis xyz="0 0 1"/>
  </joint>
  <joint name="tool" type="fixed">
    <parent link="hand"/>
    <child link="tool_frame"/>
    <origin xyz="0.12 0 0"/>
  </joint>
</robot>
