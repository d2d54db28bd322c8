<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="ManifoldDeformation" label="Manifold Deformation"
        class="vtkManifoldDeformation"
        base_proxygroup="internal_filters" base_proxyname="EmbeddingFilter">
      <Documentation short_help="Flatten points, a mesh or a table, and estimate its dimension."
          long_help="Unrolls a surface at true scale, or finds the few parameters behind many columns.">
        Distant samples repel each other while springs keep neighbors at their distance, until the
        shape lies flat. Apply shows the result and Play shows the unfolding. The Embedding table
        has the new coordinates of each sample, with the estimated dimension and quality figures as
        field data. The History table has the variance ratios at each iteration.
      </Documentation>

      <StringVectorProperty name="SeamArray" label="Seam Array" command="SetSeamArray"
          number_of_elements="1" default_values="None" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="point_scalars" none_string="None">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          A point array that steers the cut when a closed surface or a tube is laid flat. The seam
          prefers high values; mark a path with 1 among zeros to give it exactly.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="TurnVectors" label="Turn Vectors" command="SetTurnVectors"
          number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          Turn vectors and tensors with the shape, so that glyphs and streamlines stay right. Off,
          they keep their components in the input's axes.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Solver" label="Solver" command="SetSolver"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Accelerated"/>
          <Entry value="1" text="Stepwise"/>
        </EnumerationDomain>
        <Documentation>
          Accelerated takes time in proportion to the number of samples. Stepwise is the published
          iteration, which visits all pairs in every step and suits a few thousand samples.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="RepulsionWeight" label="Repulsion Weight" command="SetRepulsionWeight"
          number_of_elements="1" default_values="0.2" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The peak of the repulsion weight a1, given as the mean strain at which the springs would
          balance it at an Elastic Weight of 1. Only the ratio of the two weights matters.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="ElasticWeight" label="Elastic Weight" command="SetElasticWeight"
          number_of_elements="1" default_values="1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The weight a2 of the springs between neighbors.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="StepSize" label="Step Size" command="SetStepSize"
          number_of_elements="1" default_values="0.9" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="2"/>
        <Documentation>
          Scales the deforming field into a move. Up to 1, the steps are stable.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Period" label="Period" command="SetPeriod"
          number_of_elements="1" default_values="6900" panel_visibility="advanced">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>
          The number of steps in which the repulsion weight rises and falls once. It is
          adjusted a little, so that the run ends while the weight is low.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Threshold" label="Threshold" command="SetThreshold"
          number_of_elements="1" default_values="1e-6" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Stop when the mean length of the deforming field falls below this share of the mean
          distance between neighbors.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="StepsPerIteration" label="Steps Per Iteration" command="SetStepsPerIteration"
          number_of_elements="1" default_values="100" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The number of steps between two recorded iterations.
        </Documentation>
      </IntVectorProperty>

      <PropertyGroup label="Stepwise Solver" panel_visibility="advanced">
        <Property name="RepulsionWeight"/>
        <Property name="ElasticWeight"/>
        <Property name="StepSize"/>
        <Property name="Period"/>
        <Property name="Threshold"/>
        <Property name="StepsPerIteration"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Solver"
              value="1"/>
        </Hints>
      </PropertyGroup>

      <Hints>
        <View type="RenderView" port="0"/>
        <PipelineIcon name="GEOMETRY" port="0"/>
        <View type="SpreadSheetView" port="1"/>
        <View type="XYChartView" port="2"/>
        <Representation view="XYChartView" type="EmbeddingHistoryRepresentation" port="2"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
